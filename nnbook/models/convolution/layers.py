"""Layers for maps, of shape (N, height, width, planes), that chapter 4's loop can train."""

from dataclasses import dataclass

import numpy as np

from nnbook.core.activations import ACTIVATIONS
from nnbook.core.grid import Grid
from nnbook.models.convolution.windows import Windows


@dataclass
class Convolution:
    """Planes of neurons that share their weights; W is (filters, side, side, planes)."""

    W: np.ndarray
    b: np.ndarray
    stride: int = 1
    padding: int = 0

    @property
    def grid(self) -> Grid:
        return Grid(self.W.shape[1], self.stride, self.padding)

    @property
    def parameters(self) -> list[np.ndarray]:
        return [self.W, self.b]

    def forward(self, X: np.ndarray) -> np.ndarray:
        """s = Wx + b for each window x of the maps X."""
        return Windows(X, self.grid).weigh(self.W.reshape(len(self.W), -1), self.b)

    def delta(self, outputs: np.ndarray, dL_do: np.ndarray) -> np.ndarray:
        return dL_do

    def gradients(self, X: np.ndarray, delta: np.ndarray) -> list[np.ndarray]:
        """∂L/∂W = δxᵀ and ∂L/∂b = δ, summed over the examples and the windows."""
        D = delta.reshape(-1, len(self.W))  # a row for each window
        dL_dW = D.T @ Windows(X, self.grid)
        dL_db = delta.sum(axis=(0, 1)).sum(axis=0)  # quicker than all three at once
        return [dL_dW.reshape(self.W.shape), dL_db]

    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray:
        """∂L/∂x = Wᵀδ for each window, added up where windows overlap."""
        D, dL_dx = delta.reshape(-1, len(self.W)), Windows(np.zeros_like(X), self.grid)
        dL_dx.add(D, self.W.reshape(len(self.W), -1))
        return dL_dx.maps


class Fixed:
    """A layer with nothing to learn."""

    @property
    def parameters(self) -> list[np.ndarray]:
        return []

    def delta(self, outputs: np.ndarray, dL_do: np.ndarray) -> np.ndarray:
        return dL_do

    def gradients(self, X: np.ndarray, delta: np.ndarray) -> list[np.ndarray]:
        return []


@dataclass
class Activate(Fixed):
    """o = f(s) for every value."""

    activation: str

    def forward(self, S: np.ndarray) -> np.ndarray:
        return ACTIVATIONS[self.activation].function(S)

    def delta(self, outputs: np.ndarray, dL_do: np.ndarray) -> np.ndarray:
        return ACTIVATIONS[self.activation].slope(outputs) * dL_do

    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray:
        return delta


@dataclass
class Flatten(Fixed):
    """Each example's maps as one row, for a dense layer to read."""

    def forward(self, X: np.ndarray) -> np.ndarray:
        return X.reshape(len(X), -1)

    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray:
        return delta.reshape(X.shape)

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

    @property
    def filter_rows(self) -> np.ndarray:
        return self.W.reshape(len(self.W), -1)

    def windows(self, X: np.ndarray) -> Windows:
        return Windows(X.astype(np.result_type(X, self.W), copy=False), self.grid)

    def forward(self, X: np.ndarray) -> np.ndarray:
        """s = Wx + b for each window x of the maps X."""
        return self.windows(X).weigh(self.filter_rows, self.b)

    def delta(self, outputs: np.ndarray, dL_do: np.ndarray) -> np.ndarray:
        return dL_do

    def gradients(self, X: np.ndarray, delta: np.ndarray) -> list[np.ndarray]:
        """∂L/∂W = δxᵀ and ∂L/∂b = δ, summed over the examples and the windows."""
        windows = self.windows(X)
        dL_dW = windows.as_rows(delta).T @ windows
        dL_db = delta.sum(0).sum(0).sum(0)  # quicker than all three axes at once
        return [dL_dW.reshape(self.W.shape), dL_db]

    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray:
        """∂L/∂x = Wᵀδ for each window, added up where windows overlap."""
        windows = self.windows(np.zeros_like(X))
        windows.add_product(windows.as_rows(delta), self.filter_rows)
        return windows.maps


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

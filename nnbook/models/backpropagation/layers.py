"""Layers, and the two passes through them: outputs forward, errors back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np

from nnbook.core.activations import ACTIVATIONS
from nnbook.core.memory import in_blocks


class Layer(Protocol):
    """What backpropagation needs of a layer. `Dense` shows what each method means."""

    @property
    def parameters(self) -> list[np.ndarray]: ...
    def forward(self, X: np.ndarray) -> np.ndarray: ...
    def delta(self, outputs: np.ndarray, dL_do: np.ndarray) -> np.ndarray: ...
    def gradients(self, X: np.ndarray, delta: np.ndarray) -> list[np.ndarray]: ...
    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray: ...


@dataclass
class Dense:
    """A layer in which every neuron reads every input; W is (neurons, inputs)."""

    W: np.ndarray
    b: np.ndarray
    activation: str

    @classmethod
    def random(
        cls,
        shape: tuple[int, int],
        activation: str,
        gain: float,
        rng: np.random.Generator,
        dtype: np.dtype,
    ) -> Self:
        """Uniform weights of variance gain²/inputs, doubled for rectifiers."""
        variance = gain**2 * (2 if activation == "relu" else 1) / shape[1]
        # Drawn in one precision, so that a seed means the same network in both.
        W = (2 * rng.random(shape, np.float32) - 1) * float(np.sqrt(3 * variance))
        return cls(W.astype(dtype, copy=False), np.zeros(shape[0], dtype), activation)

    @property
    def size(self) -> int:
        return len(self.b)

    @property
    def parameters(self) -> list[np.ndarray]:
        return [self.W, self.b]

    def forward(self, X: np.ndarray) -> np.ndarray:
        """o = f(Wx + b) for each row x of X."""
        S = X @ self.W.T
        S += self.b
        return ACTIVATIONS[self.activation].function(S)

    def delta(self, outputs: np.ndarray, dL_do: np.ndarray) -> np.ndarray:
        """δ = f′(s) ∂L/∂o."""
        return ACTIVATIONS[self.activation].slope(outputs) * dL_do

    def gradients(self, X: np.ndarray, delta: np.ndarray) -> list[np.ndarray]:
        """∂L/∂W = δxᵀ and ∂L/∂b = δ, summed over the examples."""
        return [delta.T @ X, delta.sum(axis=0)]

    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray:
        """∂L/∂x = Wᵀδ, which is ∂L/∂o for the layer before."""
        return delta @ self.W


def forward(layers: Sequence[Layer], X: np.ndarray) -> list[np.ndarray]:
    """The inputs, then the outputs of each layer in turn."""
    outputs = [X]
    for layer in layers:
        outputs.append(layer.forward(outputs[-1]))
    return outputs


def run(
    layers: Sequence[Any],
    X: np.ndarray,
    prepare: Callable[[np.ndarray], np.ndarray] = np.asarray,
) -> np.ndarray:
    """The last layer's outputs for prepare(X), in blocks, however long X is."""
    width = max(layer.size for layer in layers)
    return in_blocks(lambda X: forward(layers, prepare(X))[-1], X, width)


def backpropagate(
    layers: Sequence[Layer], outputs: list[np.ndarray], dL_do: np.ndarray
) -> list[np.ndarray]:
    """The gradient for every parameter, first layer first, given the last one's ∂L/∂o."""
    gradients: list[np.ndarray] = []
    first = 0 if layers[0].parameters else 1  # the first layer that can learn
    for k in reversed(range(first, len(layers))):
        delta = layers[k].delta(outputs[k + 1], dL_do)
        gradients = layers[k].gradients(outputs[k], delta) + gradients
        if k > first:
            dL_do = layers[k].backward(outputs[k], delta)
    return gradients

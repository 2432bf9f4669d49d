"""Layers, the two passes through them, and the loop that trains every such network."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import DTypeLike

from nnbook.core.activations import ACTIVATIONS, softmax
from nnbook.core.optimizers import Optimizer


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
        rng: np.random.Generator,
        gain: float = 1,
        dtype: DTypeLike = float,
    ) -> Self:
        """Uniform weights of variance gain²/inputs, doubled for rectifiers."""
        variance = gain**2 * (2 if activation == "relu" else 1) / shape[1]
        # Drawn in one precision, so that a seed means the same network in both.
        W = (2 * rng.random(shape, np.float32) - 1) * math.sqrt(3 * variance)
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


def forward(layers: list, X: np.ndarray) -> list[np.ndarray]:
    """The inputs, then the outputs of each layer in turn."""
    outputs = [X]
    for layer in layers:
        outputs.append(layer.forward(outputs[-1]))
    return outputs


def backpropagate(layers: list, outputs: list, dL_do: np.ndarray) -> list[np.ndarray]:
    """The gradient for every parameter, first layer first, given the last one's ∂L/∂o."""
    gradients: list[np.ndarray] = []
    for k in reversed(range(len(layers))):
        delta = layers[k].delta(outputs[k + 1], dL_do)
        gradients = layers[k].gradients(outputs[k], delta) + gradients
        if k > 0:
            dL_do = layers[k].backward(outputs[k], delta)
    return gradients


def squared_error(outputs: np.ndarray, Y: np.ndarray) -> tuple[float, np.ndarray]:
    """L = ½‖o − y‖², with gradient o − y."""
    errors = outputs - Y
    return float(np.vdot(errors, errors)) / (2 * len(Y)), errors / len(Y)


def cross_entropy(S: np.ndarray, Y: np.ndarray) -> tuple[float, np.ndarray]:
    """L = −Σ y ln p for p = softmax(s), with gradient p − y."""
    p, log_total = softmax(S)
    return float(log_total.sum() - np.vdot(Y, S)) / len(Y), (p - Y) / len(Y)


def loss_and_gradients(
    layers: list, loss: Callable, X: np.ndarray, Y: np.ndarray
) -> tuple[float, list[np.ndarray]]:
    """The mean loss of a mini-batch, and its gradient for every parameter."""
    outputs = forward(layers, X)
    L, dL_do = loss(outputs[-1], Y)
    return L, backpropagate(layers, outputs, dL_do)


@dataclass
class Batches:
    """The examples in mini-batches of this size, shuffled anew for each epoch."""

    X: np.ndarray
    Y: np.ndarray
    size: int
    rng: np.random.Generator
    rows: Any = None  # the examples to use, if not all
    transform: Callable = np.asarray  # applied to the inputs of each mini-batch

    def __post_init__(self) -> None:
        self.rows = np.arange(len(self.X)) if self.rows is None else np.array(self.rows)

    def __iter__(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        self.rng.shuffle(self.rows)
        for start in range(0, len(self.rows), self.size):
            batch = self.rows[start : start + self.size]
            yield self.transform(self.X.take(batch, 0)), self.Y.take(batch, 0)


def cosine(progress: float) -> float:
    """A factor on the learning rate that falls from 1 to 0 as training goes on."""
    return (1 + math.cos(math.pi * progress)) / 2


def train(
    layers: list,
    loss: Callable,
    optimizer: Optimizer,
    batches: Batches,
    epochs: int,
    schedule: Callable = cosine,
) -> Iterator[float]:
    """Gradient descent on the layers, in place. Yields the mean loss of each epoch."""
    N = len(batches.rows)
    for epoch in range(epochs):
        total, seen = 0.0, 0
        for X, Y in batches:
            L, gradients = loss_and_gradients(layers, loss, X, Y)
            optimizer.step(gradients, schedule((epoch + seen / N) / epochs))
            total, seen = total + L * len(X), seen + len(X)
        yield total / N

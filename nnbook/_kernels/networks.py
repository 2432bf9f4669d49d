"""Running chapter 4's passes and its training loop on many examples, or on many cores."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import iadd, imul
from typing import Any

import numpy as np

from nnbook._kernels import fast
from nnbook._kernels.blocks import (
    SMALLEST_PART,
    in_blocks,
    in_parts,
    parts,
    threaded_map,
)
from nnbook.models.backpropagation.rules import forward, loss_and_gradients, train

# Multiplications in a part. With fewer, threads mostly wait for the interpreter.
LEAST_WORK = 12_000_000


def run(layers: list, X: np.ndarray, prepare: Callable = np.asarray) -> np.ndarray:
    """The last layer's outputs for prepare(X), in blocks, however long X is."""
    layers, width = fast(layers), max(getattr(layer, "size", 1) for layer in layers)
    return in_blocks(lambda X: forward(layers, prepare(X))[-1], X, width)


def run_in_threads(
    layers: list, X: np.ndarray, prepare: Callable = np.asarray
) -> np.ndarray:
    """`run`, for layers that read images."""
    layers = fast(layers)
    return in_parts(lambda X: forward(layers, prepare(X))[-1], X)


def train_in_threads(multiplications: int, *arguments: Any) -> Iterator[float]:
    """`train`, with each batch shared among threads, for this much work an example."""
    from nnbook._kernels.compiling import rebound

    smallest = max(SMALLEST_PART, LEAST_WORK // multiplications)

    def in_pieces(layers: list, loss: Any, X: np.ndarray, Y: np.ndarray) -> tuple:
        if len(pieces := parts(len(X), smallest)) == 1:
            return loss_and_gradients(layers, loss, X, Y)

        def contribution(part: slice) -> list[Any]:
            L, gradients = loss_and_gradients(layers, loss, X[part], Y[part])
            return [imul(term, len(Y[part]) / len(Y)) for term in (L, *gradients)]

        terms = zip(*each(contribution, pieces), strict=True)
        L, *gradients = (reduce(iadd, term) for term in terms)
        return L, gradients

    losses = rebound(train, loss_and_gradients=in_pieces)(*arguments)
    while True:
        with threaded_map() as each:  # for one epoch, lest it outlast a paused fit
            loss = next(losses, None)
        if loss is None:
            return
        yield loss

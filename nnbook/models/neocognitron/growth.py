"""Competitive learning that adds a cell whenever the ones it has will not do."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numba import njit

BATCH = 512


class Cells(NamedTuple):
    W: np.ndarray  # for each cell, the sum of the unit vectors that it has won
    labels: np.ndarray


@njit(cache=True)
def compete(
    dots: np.ndarray,
    gram: np.ndarray,
    y: np.ndarray,
    squares: np.ndarray,
    labels: np.ndarray,
    count: int,
    theta: float,
    margin: float,
) -> np.ndarray:
    """The cell that learns each unit vector, given each x·w, x·x′ and ‖w‖²; −1 for none."""
    learners = np.full(len(y), -1)
    for i in range(len(y)):
        winner, best = -1, theta
        for k in range(count):
            cosine = dots[i, k] / np.sqrt(squares[k])
            if labels[k] != y[i]:
                cosine += margin * (1 - cosine)  # other classes get a head start
            if cosine > best:
                winner, best = k, cosine
        # If all are silent, or the winner is wrong, add a cell while there is room.
        if winner < 0 or labels[winner] != y[i]:
            if count == len(labels):
                continue
            winner, labels[count], count = count, y[i], count + 1
        # w ← w + x, as it affects the length of w and its products with later examples
        squares[winner] += 2 * dots[i, winner] + 1
        dots[i:, winner] += gram[i, i:]
        learners[i] = winner
    return learners


def _with_room(W: np.ndarray, rows: int) -> np.ndarray:
    """W followed by zeros, which take no time or memory until they are written."""
    larger = np.zeros((rows, W.shape[1]), W.dtype)
    larger[: len(W)] = W
    return larger


def grow(
    batches: Iterable[tuple[np.ndarray, np.ndarray]],
    most: int,
    theta: float,
    margin: float = 0,
) -> Iterator[Cells]:
    """Up to `most` cells, as they stand after each batch of unit vectors and labels."""
    count, squares, labels = 0, np.zeros(most), np.zeros(most, int)
    W = None
    for batch, classes in batches:
        seen = batch.any(axis=1)  # a blank teaches nothing
        X, y = batch[seen], classes[seen]
        if W is None:
            W = np.zeros((0, X.shape[1]), X.dtype)
        if len(W) < (needed := min(count + len(X), most)):
            W = _with_room(W[:count], min(needed + needed // 2, most))
        dots = np.pad(X @ W[:count].T, [(0, 0), (0, needed - count)])
        learners = compete(dots, X @ X.T, y, squares, labels, count, theta, margin)
        for x, k in zip(X, learners, strict=True):
            if k >= 0:
                W[k] += x
        count = max(count, learners.max(initial=-1) + 1)
        yield Cells(W[:count], labels[:count])

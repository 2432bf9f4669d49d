"""The squares that tile each map, read where they lie. Part squares at the rim are dropped."""

import operator
from functools import lru_cache
from typing import Any

import numpy as np
from numba import njit

from nnbook.models.convolution.products import index
from nnbook.models.convolution.windows import Shape

MOST_UNROLLED = 49  # cells in a square
MANY_PLANES = 16  # enough to fill the vectors
ADDS: dict[np.ufunc, bool] = {np.add: True, np.maximum: False}


def over_squares(combine: np.ufunc, X: np.ndarray, side: int) -> np.ndarray:
    """The values in each side × side square, combined by `np.add` or `np.maximum`."""
    x, layout = _flattened(X), _layout(X.shape[1:], side)
    pooled = np.empty(_pooled_shape(X, side), x.dtype)
    _combine(pooled.ravel(), x, ADDS[combine], len(X), *layout)
    return pooled


def to_winners(X: np.ndarray, delta: np.ndarray, side: int) -> np.ndarray:
    """Maps like X, with each square's δ at its first largest value and zeros elsewhere."""
    x, layout = _flattened(X), _layout(X.shape[1:], side)
    if delta.shape != _pooled_shape(X, side):
        raise ValueError(f"Maps of {X.shape} do not pool to δ of {delta.shape}.")
    routed = np.empty(X.shape, delta.dtype)
    _route(routed.ravel(), x, delta.ravel(), len(X), *layout)
    return routed


def _flattened(X: np.ndarray) -> np.ndarray:
    return X.astype(np.promote_types(X.dtype, np.float32), copy=False).ravel()


def _pooled_shape(X: np.ndarray, side: int) -> tuple[int, ...]:
    N, height, width, planes = X.shape
    return N, height // int(side), width // int(side), planes


@lru_cache(64)
def _layout(shape: Shape, side: int) -> tuple[Any, ...]:
    """Places in one example's flattened maps, which the loops below trust.

    These are its size; the top of each row of squares; from a top, the corners of the
    squares, and runs of places that cover them; and from a corner, a square's cells.
    """
    if (side := operator.index(side)) < 1:
        raise ValueError(f"The side of a square must be at least 1, not {side}.")
    height, width, planes = shape
    line, lefts = width * planes, side * planes * np.arange(width // side)
    tops = side * line * np.arange(height // side)
    corners = (lefts[:, None] + np.arange(planes)).ravel()
    runs = np.column_stack([lefts, lefts + planes])
    if planes < MANY_PLANES and len(runs):
        # Reading a square at every place is more work, but work that vectorises.
        runs = np.array([[0, runs.max()]])
    cells = (line * np.arange(side)[:, None] + planes * np.arange(side)).ravel()
    # The compiler knows the length of a tuple, and unrolls the loop over it.
    shifts = tuple(cells.tolist()) if len(cells) <= MOST_UNROLLED else cells
    return height * line, tops, corners.astype(index), runs.astype(index), shifts


@njit(cache=True, nogil=True)
def _combine(
    pooled: np.ndarray,
    x: np.ndarray,
    adds: bool,
    N: int,
    size: int,
    tops: np.ndarray,
    corners: np.ndarray,
    runs: np.ndarray,
    shifts: Any,
) -> None:
    values = np.empty(size, x.dtype)
    for i in range(N * len(tops)):
        top = index(i // len(tops) * size + tops[i % len(tops)])
        for r in range(len(runs)):
            for j in range(runs[r, 0], runs[r, 1]):
                value = x[top + j]
                for k in range(1, len(shifts)):
                    cell = x[top + j + index(shifts[k])]
                    value = value + cell if adds else np.maximum(value, cell)
                values[j] = value
        row = pooled[i * len(corners) :]
        for j in range(len(corners)):
            row[j] = values[corners[j]]


@njit(cache=True, nogil=True)
def _route(
    routed: np.ndarray,
    x: np.ndarray,
    delta: np.ndarray,
    N: int,
    size: int,
    tops: np.ndarray,
    corners: np.ndarray,
    runs: np.ndarray,
    shifts: Any,
) -> None:
    winners = np.empty(size, np.uint32)
    for n in range(N):
        routed[n * size : (n + 1) * size] = 0
        for i in range(len(tops)):
            top = index(n * size + tops[i])
            for r in range(len(runs)):
                for j in range(runs[r, 0], runs[r, 1]):
                    largest, winner = x[top + j], np.uint32(0)
                    for k in range(1, len(shifts)):
                        cell = x[top + j + index(shifts[k])]
                        winner = np.uint32(shifts[k]) if cell > largest else winner
                        largest = max(largest, cell)
                    winners[j] = winner
            row = delta[(n * len(tops) + i) * len(corners) :]
            for j in range(len(corners)):
                routed[top + corners[j] + winners[corners[j]]] = row[j]

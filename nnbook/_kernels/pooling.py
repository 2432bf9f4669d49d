"""Pooling that reads each square of a map where it lies."""

import operator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nnbook._kernels.compiling import index, jit

MOST_UNROLLED = 49  # cells in a square
MANY_PLANES = 16  # enough to fill the vectors


class Tiling(NamedTuple):
    """Places in one example's flattened maps. The compiled loops trust them."""

    size: int
    tops: np.ndarray  # where each row of squares begins
    corners: np.ndarray  # from a top, the first cell of each square in each plane
    spans: np.ndarray  # from a top, the ranges that hold the corners
    cells: tuple[int, ...] | np.ndarray  # from a corner, the cells of its square


def square_sums(X: np.ndarray, side: int) -> np.ndarray:
    return _pool(X, side, adds=True)


def square_maxima(X: np.ndarray, side: int) -> np.ndarray:
    return _pool(X, side, adds=False)


def _pool(X: np.ndarray, side: int, adds: bool) -> np.ndarray:
    tiling, shape = _tiled(X, side)
    x = _flattened(X)
    pooled = np.empty(shape, x.dtype)
    _merge(pooled.ravel(), x, len(X), tiling, adds)
    return pooled


def to_winners(X: np.ndarray, delta: np.ndarray, side: int) -> np.ndarray:
    tiling, shape = _tiled(X, side)
    if delta.shape != shape:
        raise ValueError(f"Maps of {X.shape} do not pool to δ of {delta.shape}.")
    routed = np.empty(X.shape, delta.dtype)
    _route(routed.ravel(), _flattened(X), len(X), tiling, delta.ravel())
    return routed


def _flattened(X: np.ndarray) -> np.ndarray:
    return X.astype(np.promote_types(X.dtype, np.float32), copy=False).ravel()


def _tiled(X: np.ndarray, side: int) -> tuple[Tiling, tuple[int, ...]]:
    """Where the squares lie, and the shape of the pooled maps."""
    if X.ndim != 4:
        raise ValueError(f"Maps have shape (N, height, width, planes), not {X.shape}.")
    if (side := operator.index(side)) < 1:
        raise ValueError(f"The side of a square must be at least 1, not {side}.")
    N, height, width, planes = X.shape
    shape = N, height // side, width // side, planes
    return _tiling(height, width, planes, side), shape


@lru_cache(64)
def _tiling(height: int, width: int, planes: int, side: int) -> Tiling:
    line, lefts = width * planes, side * planes * np.arange(width // side)
    spans = np.column_stack([lefts, lefts + planes])
    if planes < MANY_PLANES and len(spans):
        # Reading a square at every place is more work, but work that vectorises.
        spans = np.array([[0, spans.max()]])
    cells = (line * np.arange(side)[:, None] + planes * np.arange(side)).ravel()
    return Tiling(
        height * line,
        side * line * np.arange(height // side),
        (lefts[:, None] + np.arange(planes)).ravel().astype(index),
        spans.astype(index),
        # The compiler knows the length of a tuple, and unrolls the loop over it.
        tuple(cells.tolist()) if len(cells) <= MOST_UNROLLED else cells,
    )


@jit(nogil=True)
def _merge(
    pooled: np.ndarray, x: np.ndarray, N: int, tiling: Tiling, adds: bool
) -> None:
    """For each row of squares, merge a square at each place and keep those at corners."""
    size, tops, corners, spans, cells = tiling
    merged = np.empty(size, x.dtype)
    for n in range(N):
        for i in range(len(tops)):
            top = index(n * size + tops[i])
            for r in range(len(spans)):
                for j in range(spans[r, 0], spans[r, 1]):
                    value = x[top + j]
                    for k in range(1, len(cells)):
                        other = x[top + j + index(cells[k])]
                        value = value + other if adds else np.maximum(value, other)
                    merged[j] = value
            row = pooled[(n * len(tops) + i) * len(corners) :]
            for j in range(len(corners)):
                row[j] = merged[corners[j]]


@jit(nogil=True)
def _route(
    routed: np.ndarray, x: np.ndarray, N: int, tiling: Tiling, delta: np.ndarray
) -> None:
    """For each row of squares, find a winner at each place and pay those at corners."""
    size, tops, corners, spans, cells = tiling
    winners = np.empty(size, np.uint32)
    for n in range(N):
        routed[n * size : (n + 1) * size] = 0
        for i in range(len(tops)):
            top = index(n * size + tops[i])
            for r in range(len(spans)):
                for j in range(spans[r, 0], spans[r, 1]):
                    largest, winner = x[top + j], np.uint32(0)
                    for k in range(1, len(cells)):
                        other = x[top + j + index(cells[k])]
                        winner = np.uint32(cells[k]) if other > largest else winner
                        largest = max(largest, other)
                    winners[j] = winner
            row = delta[(n * len(tops) + i) * len(corners) :]
            for j in range(len(corners)):
                routed[top + corners[j] + winners[corners[j]]] = row[j]

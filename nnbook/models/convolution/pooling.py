"""Subsampling: one number for each square of a map. Part squares at the rim are dropped."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numba import njit

from nnbook.models.convolution.layers import Fixed

LARGEST_UNROLLED = 7


def over_squares(combine: np.ufunc, X: np.ndarray, side: int) -> np.ndarray:
    """The values in each side × side square, combined: first down, then across."""
    height, width = (length - length % side for length in X.shape[1:3])
    rows = reduce(combine, (X[:, u:height:side] for u in range(side)))
    # The same as rows[:, :, v:width:side], but quicker where there are few planes.
    columns = (rows.take(np.arange(v, width, side), axis=2) for v in range(side))
    return reduce(combine, columns)


@dataclass
class AveragePooling(Fixed):
    """The mean of each square."""

    side: int = 2

    def forward(self, X: np.ndarray) -> np.ndarray:
        X = X.astype(np.result_type(X, 1.0), copy=False)  # bytes would overflow
        return over_squares(np.add, X, self.side) / self.side**2

    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray:
        """Every value in a square gets an equal share of its δ."""
        shares = (delta / self.side**2).repeat(self.side, 2).repeat(self.side, 1)
        dL_dx = np.zeros(X.shape, shares.dtype)  # a leftover rim gets nothing
        dL_dx[:, : shares.shape[1], : shares.shape[2]] = shares
        return dL_dx


@dataclass
class MaxPooling(Fixed):
    """The largest value in each square."""

    side: int = 2

    def forward(self, X: np.ndarray) -> np.ndarray:
        return over_squares(np.maximum, X, self.side)

    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray:
        """The largest value in a square gets all of its δ; in a tie, the first does."""
        N, height, width, planes = X.shape
        if delta.shape != (N, height // self.side, width // self.side, planes):
            raise ValueError(f"Maps of {X.shape} do not pool to δ of {delta.shape}.")
        dL_dx = np.empty(X.shape, delta.dtype)
        flat = dL_dx.ravel(), X.ravel(), delta.ravel()
        unrolled = (0,) * self.side if self.side <= LARGEST_UNROLLED else ()
        _to_winners(*flat, X.shape, self.side, unrolled)
        return dL_dx


@njit(cache=True, nogil=True)
def _to_winners(
    dL_dx: np.ndarray,
    x: np.ndarray,
    delta: np.ndarray,
    shape: tuple[int, ...],
    side: int,
    unrolled: tuple[int, ...],
) -> None:
    """A small side comes again as a tuple's length, which the compiler can unroll for."""
    (N, height, width, planes), side = shape, len(unrolled) or side
    line, rows, index = width * planes, height // side, np.uint64
    winners = np.empty(max(width - side + 1, 0) * planes, np.uint32)
    corners = np.empty(width // side * planes, np.uint32)
    for j in range(len(corners)):
        corners[j] = j // planes * side * planes + j % planes
    for n in range(N):
        dL_dx[n * height * line : (n + 1) * height * line] = 0
        for i in range(rows):
            top = index((n * height + side * i) * line)
            # Judging a square at every place is more work, but work that vectorises.
            for j in range(index(len(winners))):
                largest, winner = x[top + j], np.uint32(0)
                for u in range(side):
                    for v in range(side):
                        shift = np.uint32(u * line + v * planes)
                        winner = shift if x[top + j + shift] > largest else winner
                        largest = max(largest, x[top + j + shift])
                winners[j] = winner
            row = delta[(n * rows + i) * len(corners) :]
            for j in range(len(corners)):
                dL_dx[top + corners[j] + winners[corners[j]]] = row[j]


POOLINGS = {"max": MaxPooling, "average": AveragePooling}

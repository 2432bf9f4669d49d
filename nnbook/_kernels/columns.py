"""Measuring and rescaling the columns of a table, in one pass and without a copy."""

import numpy as np

from nnbook._kernels.compiling import jit


@jit(fastmath=True)
def mean_and_variance(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    N, n = X.shape
    total, squares = np.zeros(n), np.zeros(n)
    first = X[0].copy()
    for i in range(N):
        x = X[i]
        for j in range(n):
            # Measuring from the first row keeps a large offset out of the squares.
            offset = np.float64(x[j] - first[j])
            total[j] += offset
            squares[j] += offset * offset
    variance = np.maximum(squares / N - (total / N) ** 2, 0)
    return first + total / N, variance


@jit()
def exceptions(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    N, n = X.shape
    usual, lead, count = X[0].copy(), np.zeros(n, np.int32), np.zeros(n, np.int32)
    for i in range(N):  # Boyer and Moore's vote
        for j in range(n):
            x, held = X[i, j], usual[j]
            usual[j] = held = x if lead[j] == 0 else held
            lead[j] += 1 if x == held else -1
    for i in range(N):
        for j in range(n):
            count[j] += X[i, j] != usual[j]
    return usual, count


@jit()
def write_rescaled(
    out: np.ndarray, X: np.ndarray, origin: np.ndarray, unit: np.ndarray
) -> None:
    for i in range(len(X)):
        for j in range(X.shape[1]):
            out[i, j] = (X[i, j] - origin[j]) / unit[j]

"""Linear algebra that spares a copy, or asks LAPACK for no more than is needed."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import eigh
from scipy.linalg.lapack import dposv

import nnbook.core.subspaces as subspaces
from nnbook._kernels.threads import scipy_threads
from nnbook.core.vectors import squared_lengths


def distances_to(C: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """The function from X (N, n) to ‖x − c‖² for each row c of C (M, n), as (N, M)."""
    # ‖x‖² − 2x·c + ‖c‖² is one matrix product, but cancels badly far from the origin.
    origin = C.mean(axis=0)
    C = C - origin
    right = np.column_stack([-2 * C, squared_lengths(C), np.ones(len(C), C.dtype)]).T

    def distances(X: np.ndarray) -> np.ndarray:
        left = np.empty((len(X), len(right)), np.result_type(X, C))
        moved = np.subtract(X, origin, out=left[:, :-2])
        left[:, -2], left[:, -1] = 1, squared_lengths(moved)
        D = left @ right
        return np.abs(D, out=D)  # rounding can leave a zero slightly negative

    return distances


def squared_distances(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    return distances_to(C)(X)


def leading_eigenvectors(S: np.ndarray, m: int) -> tuple[np.ndarray, np.ndarray]:
    if (n := len(S)) >= max(500, 10 * m):  # otherwise finding them all is quicker
        with scipy_threads(long_job=n >= 1500):
            values, vectors = eigh(S, subset_by_index=(n - m, n - 1))
        if len(values) == m:  # LAPACK returns fewer where many eigenvalues tie
            return values[::-1], vectors.T[::-1]
    return subspaces.leading_eigenvectors(S, m)


def solve_positive(S: np.ndarray, B: np.ndarray) -> np.ndarray:
    diagonal = S.diagonal().copy()
    with scipy_threads(long_job=len(S) >= 3500):
        # LAPACK reads by columns, so the transpose needs no copy.
        _, solution, failed = dposv(S.T, B, lower=True, overwrite_a=True)
    if not failed:
        return solution
    # Rounding has outweighed a tiny ridge. Only the upper triangle was overwritten.
    below = np.tril(S, -1)
    return np.linalg.solve(below + below.T + np.diag(diagonal), B)

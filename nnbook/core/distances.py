"""Distances between two sets of points, and the Gaussian bump built on them."""

from collections.abc import Callable

import numpy as np

from nnbook.core.memory import in_blocks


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


def squared_lengths(X: np.ndarray) -> np.ndarray:
    """‖x‖² for each row, without a temporary copy of X."""
    return np.einsum("ij,ij->i", X, X)


def directions(X: np.ndarray) -> np.ndarray:
    """Each row divided by its length. A row of zeros stays as it is."""
    lengths = np.sqrt(squared_lengths(X))[:, None]
    return X / np.where(lengths > 0, lengths, 1)


def squared_distances(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    """‖x − c‖² for each row x of X (N, n) and each row c of C (M, n), as (N, M)."""
    return distances_to(C)(X)


def gaussian_bumps(X: np.ndarray, C: np.ndarray, width: float) -> np.ndarray:
    """exp(−‖x − c‖² / 2h²) for width h, as (N, M)."""
    D = squared_distances(X, C)
    D *= -0.5 / width**2
    return np.exp(D, out=D)


def nearest(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    """For each row of X, the index of the nearest row of C."""
    # ‖x‖² is the same for every c, which leaves a weighted sum and no copy of X.
    origin = C.mean(axis=0)
    W = C - origin
    bias = -squared_lengths(W) / 2
    if origin @ origin > 1e4 * -bias.mean():  # so far out that the sums would cancel
        X = X - origin
    else:
        bias -= W @ origin
    return in_blocks(lambda X: (X @ W.T + bias).argmax(axis=1), X, len(C))


def precise_enough(C: np.ndarray) -> np.ndarray:
    """The centres, in float64 if rounding the distances to far ones would blur near ones."""
    if C.dtype == np.float64 or len(C) < 3:
        return C
    D = squared_distances(C[:16].astype(float), C.astype(float))
    spacing = np.median(np.partition(D, 1)[:, 1])
    return C.astype(float) if 1e3 * np.finfo(C.dtype).eps * D.max() > spacing else C


def row_keys(X: np.ndarray) -> np.ndarray:
    """Each row as one value, which can be hashed and sorted."""
    return np.ascontiguousarray(X).view(f"V{X.shape[1] * X.itemsize}").ravel()


def distinct_rows(X: np.ndarray) -> list[int]:
    """The numbers of the rows that do not repeat an earlier one."""
    first: dict[bytes, int] = {}
    for i, key in enumerate(row_keys(X).tolist()):
        first.setdefault(key, i)
    return list(first.values())


def first_distinct(X: np.ndarray, order: np.ndarray, most: int) -> np.ndarray:
    """The first `most` different rows of X[order], without copying all of it."""
    rows, step = X[:0], max(most, 256)
    for start in range(0, len(order), step):
        rows = np.concatenate([rows, X[order[start : start + step]]])
        rows = rows[distinct_rows(rows)]
        if len(rows) >= most:
            break
    return rows[:most]

"""Finding the nearest centre, and the rows that repeat."""

import numpy as np

from nnbook._kernels.blocks import in_blocks
from nnbook.core.vectors import squared_distances, squared_lengths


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

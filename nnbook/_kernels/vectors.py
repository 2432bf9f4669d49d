"""Vector arithmetic for compiled rules: no temporary arrays, and no call into BLAS."""

import numpy as np

from nnbook._kernels.compiling import REORDER, jit


@jit(fastmath=REORDER)
def dot(w: np.ndarray, x: np.ndarray) -> float:
    s = w.dtype.type(0)
    for j in range(len(w)):
        s += w[j] * x[j]
    return s


@jit(fastmath=REORDER)
def add_to(w: np.ndarray, amount: float, x: np.ndarray) -> None:
    amount = w.dtype.type(amount)
    for j in range(len(w)):
        w[j] += amount * x[j]


@jit(fastmath=REORDER)
def move_towards(w: np.ndarray, share: float, x: np.ndarray) -> None:
    share = w.dtype.type(share)
    for j in range(len(w)):
        w[j] += share * (x[j] - w[j])


@jit(fastmath=REORDER)
def squared_distance(w: np.ndarray, x: np.ndarray) -> float:
    total = w.dtype.type(0)
    for j in range(len(w)):
        total += (x[j] - w[j]) * (x[j] - w[j])
    return total

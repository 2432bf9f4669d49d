"""Vector arithmetic for compiled rules: no temporary arrays, and no call into BLAS.

Numba's cache does not notice an edit to a function that a cached one calls from another
file. After changing this file, run `make clean`.
"""

import numpy as np
from numba import njit

# Sums may be reordered, so that they vectorise. NaN and infinity keep their meaning.
REORDER = {"reassoc", "contract"}
index = np.uint64  # spares Numba the test for a negative index


@njit(cache=True, fastmath=REORDER)
def dot(w: np.ndarray, x: np.ndarray) -> float:
    """w·x."""
    s = w.dtype.type(0)
    for j in range(len(w)):
        s += w[j] * x[j]
    return s


@njit(cache=True, fastmath=REORDER)
def add_to(w: np.ndarray, amount: float, x: np.ndarray) -> None:
    """w ← w + amount · x."""
    amount = w.dtype.type(amount)
    for j in range(len(w)):
        w[j] += amount * x[j]


@njit(cache=True, fastmath=REORDER)
def squared_distance(w: np.ndarray, x: np.ndarray) -> float:
    """‖x − w‖²."""
    total = w.dtype.type(0)
    for j in range(len(w)):
        total += (x[j] - w[j]) * (x[j] - w[j])
    return total


@njit(cache=True, fastmath=REORDER)
def move_towards(w: np.ndarray, share: float, x: np.ndarray) -> None:
    """w ← w + share · (x − w)."""
    share = w.dtype.type(share)
    for j in range(len(w)):
        w[j] += share * (x[j] - w[j])

"""The arithmetic of vectors that the rules are written in."""

import numpy as np


def dot(w: np.ndarray, x: np.ndarray) -> float:
    """w·x."""
    return w @ x


def add_to(w: np.ndarray, amount: float, x: np.ndarray) -> None:
    """w ← w + amount · x."""
    w += amount * x


def move_towards(w: np.ndarray, share: float, x: np.ndarray) -> None:
    """w ← w + share · (x − w)."""
    w += share * (x - w)


def squared_distance(w: np.ndarray, x: np.ndarray) -> float:
    """‖x − w‖²."""
    return (x - w) @ (x - w)


def squared_lengths(X: np.ndarray) -> np.ndarray:
    """‖x‖² for each row."""
    return np.einsum("ij,ij->i", X, X)


def directions(X: np.ndarray) -> np.ndarray:
    """Each row divided by its length. A row of zeros stays as it is."""
    lengths = np.sqrt(squared_lengths(X))[:, None]
    return X / np.where(lengths > 0, lengths, 1)


def squared_distances(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    """‖x − c‖² for each row x of X (N, n) and each row c of C (M, n), as (N, M)."""
    X, C = X - C.mean(axis=0), C - C.mean(axis=0)  # far from 0, the terms would cancel
    return np.abs((X**2).sum(axis=1)[:, None] - 2 * X @ C.T + (C**2).sum(axis=1))

"""Chapter 9's competition, with a whole batch's dot products taken in advance."""

import numpy as np

from nnbook._kernels import fast
from nnbook._kernels.compiling import jit
from nnbook._kernels.vectors import add_to
from nnbook.models.neocognitron.rules import pupil

_pupil = fast(pupil)


def compete(
    W: np.ndarray,
    labels: np.ndarray,
    X: np.ndarray,
    y: np.ndarray,
    theta: float,
    margin: float = 0,
) -> None:
    count = int(np.count_nonzero(labels >= 0))
    dots = np.pad(X @ W[:count].T, [(0, 0), (0, len(W) - count)])
    squares = np.pad(np.vecdot(W[:count], W[:count]), (0, len(W) - count))
    _teach(W, labels, X, y, dots, X @ X.T, squares, count, theta, margin)


@jit()
def _teach(
    W: np.ndarray,
    labels: np.ndarray,
    X: np.ndarray,
    y: np.ndarray,
    dots: np.ndarray,
    gram: np.ndarray,
    squares: np.ndarray,
    count: int,
    theta: float,
    margin: float,
) -> None:
    """`dots`, `gram` and `squares` hold each x·w, x·x′ and ‖w‖²."""
    for i in range(len(X)):
        cosines = dots[i, :count] / np.sqrt(squares[:count])
        k = _pupil(cosines, labels[:count] != y[i], theta, margin)
        if k < len(W):
            labels[k] = y[i]
            count += k == count
            add_to(W[k], 1, X[i])
            squares[k] += 2 * dots[i, k] + 1
            for later in range(i + 1, len(X)):
                dots[later, k] += gram[i, later]

"""The margin of a two-class problem, and the bound on mistakes that follows from it."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import nnls

from nnbook.models.perceptron.rules import signed_examples


def widest_margin(X: ArrayLike, y: ArrayLike) -> float:
    """ρ: the largest min y u·(x, 1) over unit vectors u, or 0 if none separates."""
    # ρ is the distance from the origin to the convex hull of the vectors y(x, 1), and
    # the nearest point is a non-negative least-squares problem (Lawson and Hanson).
    rows, labels = signed_examples(X, y)
    radius = np.linalg.norm(rows, axis=1).max()
    Z = labels[:, None] * rows / radius
    target = np.append(np.zeros(Z.shape[1]), 1)
    shares, _ = nnls(np.vstack([Z.T, np.ones(len(Z))]), target, maxiter=50 * len(Z))
    distance = np.linalg.norm(shares @ Z) / shares.sum()
    return float(radius * distance) if distance > 1e-10 else 0.0


def mistake_bound(X: ArrayLike, y: ArrayLike) -> float:
    """(R/ρ)², the most mistakes that the perceptron can make on these raw inputs."""
    R = np.linalg.norm(signed_examples(X, y)[0], axis=1).max()
    rho = widest_margin(X, y)
    return float(R / rho) ** 2 if rho else np.inf

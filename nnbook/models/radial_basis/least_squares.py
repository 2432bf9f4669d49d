"""A linear layer found in one step, with a ridge penalty λ‖W‖²."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.linalg.lapack import dposv

from nnbook.core.distances import squared_lengths
from nnbook.core.threads import scipy_threads

RIDGES = tuple(10.0**k for k in range(-8, 2))


def ridge_regression(
    batches: Iterable[tuple[np.ndarray, np.ndarray]], ridge: float
) -> np.ndarray:
    """W from (ΦᵀΦ + λI)Wᵀ = ΦᵀY, where the rows of Φ and Y arrive in batches."""
    sums = ((Phi.T @ Phi, Phi.T @ Y) for Phi, Y in batches)
    gram, cross = next(sums)
    for more_gram, more_cross in sums:
        gram += more_gram
        cross += more_cross
    gram[np.diag_indices_from(gram)] += ridge
    return solve_positive(gram, cross).T.copy()


def solve_positive(S: np.ndarray, B: np.ndarray) -> np.ndarray:
    """S⁻¹B for a symmetric S with positive eigenvalues. S may be overwritten."""
    diagonal = S.diagonal().copy()
    with scipy_threads(long_job=len(S) >= 3500):
        # LAPACK reads by columns, so the transpose needs no copy.
        _, solution, failed = dposv(S.T, B, lower=True, overwrite_a=True)
    if not failed:
        return solution
    # Rounding has outweighed a tiny ridge. Only the upper triangle was overwritten.
    below = np.tril(S, -1)
    return np.linalg.solve(below + below.T + np.diag(diagonal), B)


def ridge_fits(
    Phi: np.ndarray, Y: np.ndarray, ridges: Sequence[float]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each λ, every row's squared residual, and its leverage on its own fit."""
    variances, axes = np.linalg.eigh(Phi.T @ Phi)
    Z = Phi @ axes
    squares, cross = Z**2, Z.T @ Y
    for ridge in ridges:
        inverse = 1 / (np.maximum(variances, 0) + ridge)
        residuals = Y - Z @ (inverse[:, None] * cross)
        yield squared_lengths(residuals), np.minimum(squares @ inverse, 1 - 1e-12)

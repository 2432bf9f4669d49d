"""A linear layer found in one step, with a ridge penalty λ‖W‖²."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.linalg.lapack import dposv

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


def leave_one_out_errors(
    Phi: np.ndarray, Y: np.ndarray, ridges: Sequence[float]
) -> np.ndarray:
    """For each λ, the mean squared error on each example of a fit to all the others."""
    # That error is the example's ordinary residual over 1 − its own leverage.
    variances, axes = np.linalg.eigh(Phi.T @ Phi)
    Z = Phi @ axes
    squares, cross, errors = Z**2, Z.T @ Y, []
    for ridge in ridges:
        inverse = 1 / (np.maximum(variances, 0) + ridge)
        free = np.maximum(1 - squares @ inverse, 1e-12)
        residuals = Y - Z @ (inverse[:, None] * cross)
        errors.append(np.mean((residuals / free[:, None]) ** 2))
    return np.array(errors)

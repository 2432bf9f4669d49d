"""Choosing the radial neurons: how wide and how precise, and which are worth keeping."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.linalg import solve_triangular

from nnbook.core.distances import squared_distances, squared_lengths
from nnbook.core.splits import trust_in_fit
from nnbook.models.radial_basis.layer import Radial
from nnbook.models.radial_basis.replicates import first_at_place


def neighbour_widths(
    C: np.ndarray, neighbours: int = 5, resolution: float = 0
) -> np.ndarray:
    """For each centre, the root mean square distance to its nearest other centres."""
    places = C[np.unique(first_at_place(C, resolution))]
    closest = np.sort(squared_distances(C, places), axis=1)[:, 1 : neighbours + 1]
    return np.sqrt(closest.mean(axis=1)) if closest.size else np.ones(len(C))


def single_is_enough(layer: Radial, N: int, ridge: float) -> bool:
    """Whether, at a cautious estimate, float32 moves outputs by under 1% of their spread."""
    # A ridge keeps ‖w‖ below ‖y‖/2√λ, and w magnifies the rounding error of each bump.
    reach = squared_lengths(layer.C - layer.C.mean(axis=0)).max()
    rounding = np.finfo(np.float32).eps * (1 + reach * np.exp(-2 * layer.log_h.min()))
    return bool(rounding * np.sqrt(N / ridge) / 2 < 0.01)


def orthogonal_least_squares(
    Phi: np.ndarray, Y: np.ndarray
) -> Iterator[tuple[int, float]]:
    """Yield the column that removes most squared error, and the error left, in turn."""
    Q, R = Phi.copy(), Y.copy()
    used_up = 1e-10 * (Q**2).sum(axis=0).max()
    while (useful := (lengths := (Q**2).sum(axis=0)) > used_up).any():
        gains = ((Q.T @ R) ** 2).sum(axis=1) / np.where(useful, lengths, np.inf)
        best = int(np.where(useful, gains, -1).argmax())
        q = Q[:, best] / np.sqrt(lengths[best])
        R -= np.outer(q, q @ R)  # what is still unexplained
        Q -= np.outer(q, q @ Q)  # what each column could still add
        yield best, float((R**2).mean())


def best_columns(Phi: np.ndarray, Y: np.ndarray, count: int) -> list[int]:
    """The first `count` columns chosen, or fewer if the rest would add nothing."""
    return [k for k, _ in islice(orthogonal_least_squares(Phi, Y), count)] or [0]


def validated_count(Phi: np.ndarray, Y: np.ndarray) -> int:
    """The fewest columns that come within 5% of the best on a held-out quarter."""
    held_out = np.arange(len(Y)) % 4 == 3
    if trust_in_fit(len(Y)) >= 1 or not Phi[~held_out].any():
        return len(Y)
    order = best_columns(Phi[~held_out], Y[~held_out], len(Y) // 2)
    design = Phi[:, order]
    # In the orthogonal basis, adding a column leaves the earlier coefficients alone.
    Q, R = np.linalg.qr(design[~held_out])
    basis = solve_triangular(R, design[held_out].T, trans="T")
    residuals, errors = Y[held_out], []
    for column, coefficients in zip(basis, Q.T @ Y[~held_out], strict=True):
        residuals = residuals - np.outer(column, coefficients)
        errors.append((residuals**2).sum())
    return int(np.argmax(np.array(errors) <= 1.05 * min(errors))) + 1

"""Judging a radial layer by leave-one-out error, where some examples share a place."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.spatial.distance import cdist

from nnbook.core.distances import row_keys, squared_distances, squared_lengths
from nnbook.core.splits import trust_in_fit
from nnbook.models.radial_basis.layer import Radial
from nnbook.models.radial_basis.least_squares import ridge_fits

NEAR = 0.02  # as a share of the typical distance from the middle


def first_at_place(X: np.ndarray, resolution: float) -> np.ndarray:
    """For each row, the number of the first row that lies within this distance."""
    if not resolution:
        _, first, place = np.unique(row_keys(X), return_index=True, return_inverse=True)
        return first[place]
    close, first = squared_distances(X, X) <= resolution**2, np.arange(len(X))
    free = np.ones(len(X), bool)
    for i in np.flatnonzero(close.sum(axis=1) > 1):
        if free[i]:
            first[close[i] & free] = i
            free &= ~close[i]
    return first


def resolution_of(X: np.ndarray, Y: np.ndarray) -> float:
    """The distance within which examples are replicates, and differ only by jitter.

    It is zero if the targets show structure at that scale, as in two far-off groups.
    """
    # Medians, or one far example would make all the others seem to be in one place.
    reach = squared_lengths(X - np.median(X, axis=0))
    near = NEAR * float(np.sqrt(np.median(reach[reach > 0]))) if reach.any() else 0.0
    first = first_at_place(X, near)
    to_nearest, to_any = 0.0, 0.0
    for place in np.flatnonzero(np.bincount(first) > 2):
        x, y = X[first == place], Y[first == place]
        D, gaps = cdist(x, x), cdist(y, y, "sqeuclidean")
        apart = D > 0
        nearest = np.where(apart, D, np.inf).argmin(axis=1)
        if apart.any():
            to_nearest += gaps[np.arange(len(x)), nearest].sum()
            to_any += len(x) * gaps[apart].mean()
    return 0.0 if to_nearest < to_any / 2 else near


class Places(NamedTuple):
    """Examples gathered by place: where each is, and its targets' mean and scatter."""

    X: np.ndarray
    Y: np.ndarray
    counts: np.ndarray
    scatter: np.ndarray

    @classmethod
    def of(cls, X: np.ndarray, Y: np.ndarray, resolution: float) -> Self:
        first, place = np.unique(first_at_place(X, resolution), return_inverse=True)
        weights, X = _weights(X[first], Y, place), X[first]
        counts = np.bincount(place, weights)
        means = np.zeros((len(X), Y.shape[1]))
        np.add.at(means, place, Y * (weights / counts[place])[:, None])
        scatter = np.bincount(place, weights * squared_lengths(Y - means[place]))
        return cls(X, means, counts, scatter)

    def errors(self, layer: Radial, ridges: Sequence[float]) -> np.ndarray:
        """For each λ, how badly the layer would predict what it has not seen."""
        X, Y, counts, scatter = self
        root, trust, errors = np.sqrt(counts)[:, None], trust_in_fit(len(X)), []
        for misfit, leverage in ridge_fits(root * layer.forward(X), root * Y, ridges):
            # A held-out error is the residual over 1 − the leverage of what is held out.
            example = ((misfit + scatter) / (1 - leverage / counts) ** 2).sum()
            place = (misfit / (1 - leverage) ** 2 + scatter).sum()
            # Replicates tell how much is noise, and other places how wide a bump may be.
            errors.append(np.sqrt(example * place) + trust * misfit.sum())
        return np.array(errors) / (counts.sum() * Y.shape[1])


def _weights(places: np.ndarray, Y: np.ndarray, place: np.ndarray) -> np.ndarray:
    """1 for each example, or less for copies, which must not vouch for one another."""
    target = first_at_place(Y, 0)
    if len(places) == len(Y) or _must_repeat(places, target):
        return np.ones(len(Y))
    _, pair, copies = np.unique(place * len(Y) + target, False, True, True)
    fewest = np.full(len(places), np.inf)
    np.minimum.at(fewest, place, copies[pair])
    return 1 / fewest[place]


def _must_repeat(places: np.ndarray, target: np.ndarray) -> bool:
    """Whether there are more examples than combinations of their columns' values."""
    combinations = len(np.unique(target))
    for column in places.T:
        if (combinations := combinations * len(np.unique(column))) >= len(target):
            return False
    return True

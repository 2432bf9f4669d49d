"""Tsypkin's estimate of a density: an orthonormal series, learned one example at a time."""

import heapq
from typing import Any, ClassVar, Self

import numpy as np
from numba import njit
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from nnbook.core.inputs import new_inputs, training_inputs
from nnbook.core.memory import blocks, in_blocks
from nnbook.core.parameters import COUNT, Allowed, check_parameters
from nnbook.core.scaling import column_units, mean_and_variance
from nnbook.core.vectors import move_towards
from nnbook.models.self_learning.density import Density

MOST_TERMS_CHOSEN = 200
MARGIN = 0.15  # of the data's range, left free on each side


@njit(cache=True)
def learn_series(c: np.ndarray, Phi: np.ndarray, t: int) -> None:
    """c ← c + (φ(x) − c) / t for each row of Phi, after t earlier examples."""
    for i in range(len(Phi)):
        t += 1
        move_towards(c, 1 / t, Phi[i])


def cosines(U: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """φ(u) = Π √2 cos(πku) over the columns with k > 0: orthonormal on the unit cube."""
    Phi = np.ones((len(U), len(frequencies)))
    for j in np.flatnonzero(frequencies.any(axis=0)):
        k = frequencies[:, j]
        waves = np.sqrt(2) * np.cos(np.pi * np.outer(U[:, j], np.arange(k.max() + 1)))
        waves[:, 0] = 1
        Phi *= waves[:, k]
    return Phi


def lowest_frequencies(count: int, n: int) -> np.ndarray:
    """The `count` shortest vectors of n whole numbers from 0, shortest first."""
    found: list[tuple[int, ...]] = []
    waiting = [(0, (0,) * n, 0)]  # squared length, vector, the last column raised
    while len(found) < count:
        length, k, last = heapq.heappop(waiting)
        found.append(k)
        for j in range(last, min(n, count)):
            raised = (*k[:j], k[j] + 1, *k[j + 1 :])
            heapq.heappush(waiting, (length + 2 * k[j] + 1, raised, j))
    return np.array(found)


def best_length(c: np.ndarray, squares: np.ndarray, N: int) -> int:
    """The number of terms with the least estimated integral of (p − p̂)²."""
    # A term adds its variance to the error, and removes its true square, c² − variance.
    variance = (squares - c**2) / max(N - 1, 1)
    return int(np.cumsum(2 * variance - c**2).argmin()) + 1


class SeriesDensity(Density, BaseEstimator):
    """A sum of cosines on a box a little larger than the data, and zero outside it.

    The sum integrates to 1 but may dip below zero. It suits a few columns only.

    Parameters
    ----------
    n_terms : int or None
        How many cosines, lowest frequencies first. None chooses, up to 200, the number
        with the least estimated squared error.

    Attributes
    ----------
    coefficients_ : numpy.ndarray
        One for each term.
    box_ : numpy.ndarray
        The lowest and the highest corner of the box.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {"n_terms": COUNT.or_none()}

    def __init__(self, n_terms: int | None = None) -> None:
        self.n_terms = n_terms

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Learn the coefficients in one pass over the examples."""
        check_parameters(self, self._allowed)
        rows = training_inputs(self, X)
        low, high = rows.min(axis=0).astype(float), rows.max(axis=0).astype(float)
        # Cosines would be wasted on a constant column.
        self._varying = np.isfinite(column_units(rows, *mean_and_variance(rows)))
        flat_margin = np.maximum(np.abs(low), 1) / 2
        margin = np.where(self._varying, MARGIN * (high - low), flat_margin)
        self.box_ = np.array([low - margin, high + margin])
        self._varying[0] |= not self._varying.any()
        # More terms than distinct examples would model the rounding of the measurements.
        terms = self.n_terms or min(
            MOST_TERMS_CHOSEN, len(np.unique(rows[:5000, self._varying], axis=0))
        )
        frequencies = lowest_frequencies(terms, self._varying.sum())
        c, squares = np.zeros(terms), np.zeros(terms)
        for block in blocks(len(rows), terms):
            Phi = cosines(self._in_cube(rows[block])[:, self._varying], frequencies)
            learn_series(c, Phi, block.start)
            learn_series(squares, Phi**2, block.start)
        terms = self.n_terms or best_length(c, squares, len(rows))
        self.coefficients_, self._frequencies = c[:terms], frequencies[:terms]
        return self

    def _in_cube(self, X: np.ndarray) -> np.ndarray:
        return (X - self.box_[0]) / (self.box_[1] - self.box_[0])

    def _series(self, X: np.ndarray) -> np.ndarray:
        U = self._in_cube(X)
        series = cosines(U[:, self._varying], self._frequencies) @ self.coefficients_
        return series * (np.abs(U - 0.5) <= 0.5).all(axis=1)

    def _series_and_log_volume(self, X: ArrayLike) -> tuple[np.ndarray, float]:
        rows = new_inputs(self, X)
        series = in_blocks(self._series, rows, len(self.coefficients_))
        return series.astype(rows.dtype), float(np.log(np.ptp(self.box_, axis=0)).sum())

    def density(self, X: ArrayLike) -> np.ndarray:
        """The sum of the series at each example, negative values included."""
        series, log_volume = self._series_and_log_volume(X)
        return series * float(np.exp(-log_volume))

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        """ln p(x) for each example, and −∞ where the series is not positive."""
        series, log_volume = self._series_and_log_volume(X)
        with np.errstate(divide="ignore"):
            return np.log(np.maximum(series, 0)) - log_volume

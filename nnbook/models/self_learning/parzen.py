"""Parzen's estimate of a density: a Gaussian window on every example."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from nnbook.core.distances import distances_to
from nnbook.core.inputs import new_inputs, training_inputs
from nnbook.core.memory import in_blocks
from nnbook.core.parameters import POSITIVE, Allowed, check_parameters, one_or_several
from nnbook.core.scaling import Scale, mean_and_variance
from nnbook.models.self_learning.bandwidth import (
    likeliest_window,
    log_parzen,
    widenings,
)
from nnbook.models.self_learning.density import Density

BANDWIDTH = one_or_several(POSITIVE).or_none()


def given_window(X: np.ndarray, bandwidth: Any) -> Scale:
    """The scale on which a window of this bandwidth has width 1 in every column."""
    if np.size(bandwidth) not in (1, X.shape[1]):
        raise ValueError(
            f"bandwidth has {np.size(bandwidth)} values for {X.shape[1]} columns."
        )
    return Scale(mean_and_variance(X)[0], np.ones(X.shape[1]) * bandwidth)


class ParzenDensity(Density, BaseEstimator):
    """The mean of Gaussian windows, one on each example.

    Parameters
    ----------
    bandwidth : float, list of float or None
        The window's standard deviation in X's own units, for all columns or for each.
        None chooses the window's covariance by leave-one-out likelihood, and widens the
        windows of isolated examples, so that a long tail is not left bare.

    Attributes
    ----------
    bandwidth_ : numpy.ndarray
        The width for each column, before any widening.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {"bandwidth": BANDWIDTH}

    def __init__(self, bandwidth: Any = None) -> None:
        self.bandwidth = bandwidth

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Remember the examples, and choose the bandwidth if none was given."""
        check_parameters(self, self._allowed)
        rows = training_inputs(self, X)
        self._whitening: np.ndarray | None = None
        self._widths: float | np.ndarray = 1.0
        if self.bandwidth is None:
            self._choose_window(rows)
        else:
            self._scale = given_window(rows.astype(float, copy=False), self.bandwidth)
        self._examples, self.bandwidth_ = self._in_windows(rows), self._scale.unit
        return self

    def _choose_window(self, rows: np.ndarray) -> None:
        scale = Scale.of(self, rows).astype(float)
        Z, unit = scale.apply(rows.astype(float)), scale.finite().unit
        if (varying := np.isfinite(scale.unit)).any():
            widths, correlation = likeliest_window(Z[:, varying])
            unit[varying] *= widths
            if correlation is not None:
                self._whitening = np.eye(len(unit))
                root = np.linalg.cholesky(correlation)
                self._whitening[np.ix_(varying, varying)] = np.linalg.inv(root)
        self._scale = Scale(scale.origin, unit)
        if varying.any():
            self._widths = widenings(self._in_windows(rows)[:, varying])

    def _in_windows(self, rows: np.ndarray) -> np.ndarray:
        """The rows in coordinates in which the window is round, and of width 1."""
        Z = self._scale.apply(rows.astype(float, copy=False))
        return Z if self._whitening is None else Z @ self._whitening.T

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        """ln p(x) for each example."""
        rows, (N, n) = new_inputs(self, X), self._examples.shape
        distances, Z = distances_to(self._examples), self._in_windows(rows)
        log_p = in_blocks(lambda Z: log_parzen(distances(Z), self._widths, n), Z, N)
        log_p -= np.log(self.bandwidth_).sum()
        if self._whitening is not None:
            log_p += np.log(self._whitening.diagonal()).sum()
        return log_p.astype(rows.dtype)

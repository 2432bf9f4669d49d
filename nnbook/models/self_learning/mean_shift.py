"""Mean shift: climb the Parzen density to its peaks, and call each hill a class."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar

import numpy as np
from numba import njit
from numpy.typing import ArrayLike
from sklearn.base import ClusterMixin

from nnbook.core.activations import softmax
from nnbook.core.distances import distances_to, nearest, row_keys
from nnbook.core.inputs import new_inputs, training_inputs
from nnbook.core.memory import in_blocks
from nnbook.core.parameters import COUNT, POSITIVE, Allowed
from nnbook.core.scaling import Scale
from nnbook.core.training import Learner, Report
from nnbook.core.vectors import squared_distance
from nnbook.models.self_learning.bandwidth import proportions, slope_bandwidth
from nnbook.models.self_learning.parzen import BANDWIDTH, given_window
from nnbook.models.self_learning.peaks import hills

# In bandwidths: climbers in one cell of this size travel on together, and climbers that
# end within this distance of each other have found the same peak.
SAME_PATH, SAME_PEAK = 0.02, 0.5


def mean_shift_step(Z: np.ndarray, X: np.ndarray, h: float) -> np.ndarray:
    """Each point z of Z (M, n) moved to the mean of X (N, n) seen through its window."""
    distances = distances_to(X)

    def step(Z: np.ndarray) -> np.ndarray:
        shares, _ = softmax(distances(Z) / (-2 * h**2))
        return shares @ X

    return in_blocks(step, Z, len(X))


def climb(
    Z: np.ndarray, X: np.ndarray, tol: float
) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """After each step, with h = 1: the climbers, each start's climber, the longest move."""
    climber, moves = np.arange(len(Z)), np.full(len(Z), np.inf)
    while (moving := moves > tol).any():
        before, Z = Z[moving], Z.copy()
        Z[moving] = mean_shift_step(before, X, 1)
        moves[moving] = np.linalg.norm(Z[moving] - before, axis=1)
        cells = row_keys(np.rint(Z / SAME_PATH).astype(np.int64))
        _, kept, joined = np.unique(cells, return_index=True, return_inverse=True)
        Z, moves, climber = Z[kept], moves[kept], joined[climber]
        yield Z, climber, float(moves.max())


@njit(cache=True)
def _leaders(Z: np.ndarray, order: np.ndarray) -> np.ndarray:
    """The climbers, taken in order, that have no earlier leader close by."""
    leaders = [order[0]]
    for i in order[1:]:
        for leader in leaders:
            if squared_distance(Z[leader], Z[i]) < SAME_PEAK**2:
                break
        else:
            leaders.append(i)
    return np.array(leaders)


class MeanShift(ClusterMixin, Learner):
    """Classes as the hills of a Parzen density, with their borders in its valleys.

    A step takes time in proportion to the square of the number of examples. The more
    columns there are, the farther apart groups must lie to be told apart.

    Parameters
    ----------
    bandwidth : float, list of float or None
        The window's standard deviation in X's own units, for all columns or for each.
        None takes each column's spread, or that of its clumps, times
        (4 / (n + 4)N)^(1 / (n + 6)), or 2.5 times the leave-one-out bandwidth if that is
        less, widened until a typical window holds more than its own example. A peak
        that could be an accident of the sample then joins a higher one.
    max_epochs : int
        The most steps uphill.
    tol : float
        A climber stops once its step is shorter than this many bandwidths.

    Attributes
    ----------
    cluster_centers_ : numpy.ndarray
        The peaks, one a row, beginning with the one that most examples reach.
    labels_ : numpy.ndarray
        The peak that each training example reaches.
    bandwidth_ : numpy.ndarray
        The width for each column.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {
        "bandwidth": BANDWIDTH,
        "max_epochs": COUNT,
        "tol": POSITIVE,
    }

    def __init__(
        self, bandwidth: Any = None, *, max_epochs: int = 1000, tol: float = 1e-4
    ) -> None:
        self.bandwidth = bandwidth
        self.max_epochs = max_epochs
        self.tol = tol

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        rows = training_inputs(self, X)
        X = rows.astype(float, copy=False)
        self._scale = self._window(rows)
        self._examples = self._scale.apply(X)
        self.bandwidth_ = self._scale.finite().unit
        for Z, climber, move in climb(self._examples, self._examples, self.tol):
            self.converged_ = move <= self.tol
            self._peaks = Z[
                _leaders(Z, np.argsort(-np.bincount(climber), kind="stable"))
            ]
            self._name_clusters(nearest(Z, self._peaks)[climber], rows.dtype)
            yield {"move": move}

    def _window(self, rows: np.ndarray) -> Scale:
        X = rows.astype(float, copy=False)
        if self.bandwidth is not None:
            return given_window(X, self.bandwidth)
        scale = Scale.of(self, rows).astype(float)
        Z = scale.apply(X)
        factors = proportions(Z)
        return Scale(scale.origin, slope_bandwidth(Z / factors) * factors * scale.unit)

    def _name_clusters(self, reached: np.ndarray, dtype: np.dtype) -> None:
        """Number the hills by size, given the peak that each example has reached."""
        summit = np.arange(len(self._peaks))
        if self.bandwidth is None and self.converged_:
            summit = hills(self._peaks, np.bincount(reached), self._examples)
        sizes = np.bincount(summit[reached], minlength=len(summit))
        by_size = np.argsort(-sizes, kind="stable")
        self._clusters = np.argsort(by_size)[summit]
        self.labels_ = self._clusters[reached]
        centres = self._peaks[by_size[: np.count_nonzero(sizes)]]
        self.cluster_centers_ = self._scale.undo(centres).astype(dtype)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The peak that each example reaches by climbing."""
        rows = new_inputs(self, X)
        return in_blocks(self._peaks_reached, rows, rows.shape[1])

    def _peaks_reached(self, rows: np.ndarray) -> np.ndarray:
        ascent = climb(self._scale.apply(rows.astype(float)), self._examples, self.tol)
        ((Z, climber, _),) = deque(islice(ascent, self.max_epochs), maxlen=1)
        return self._clusters[nearest(Z, self._peaks)[climber]]

    def _unfinished(self) -> str:
        return "some examples are still climbing. Raise max_epochs or tol."

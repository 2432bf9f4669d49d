"""Competitive learning: the nearest neuron wins, and moves towards the example."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from numba import njit

from nnbook.core.inputs import require_examples
from nnbook.core.parameters import COUNT, FLAG, Allowed, one_of, random_generator
from nnbook.core.training import Report
from nnbook.core.vectors import move_towards, squared_distance
from nnbook.models.self_learning.centres import spread_centres
from nnbook.models.self_learning.prototypes import Prototypes


@njit(cache=True)
def winner(W: np.ndarray, x: np.ndarray, handicap: np.ndarray) -> tuple[int, float]:
    """The neuron with the least handicap × ‖x − w‖², and its ‖x − w‖²."""
    best, least, distance = 0, np.inf, np.inf
    for k in range(len(W)):
        d = squared_distance(W[k], x)
        if handicap[k] * d < least:
            best, least, distance = k, handicap[k] * d, d
    return best, distance


@njit(cache=True)
def competitive_epoch(
    X: np.ndarray,
    order: np.ndarray,
    W: np.ndarray,
    gamma: np.ndarray,
    handicap: np.ndarray,
    conscience: bool,
) -> float:
    """w ← w + γ(x − w) for the winner alone; returns the mean ‖x − w‖² met."""
    total = 0.0
    for t, i in enumerate(order):
        k, distance = winner(W, X[i], handicap)
        move_towards(W[k], gamma[t], X[i])
        handicap[k] += conscience
        total += distance
    return total / len(order)


class CompetitiveLayer(Prototypes):
    """Neurons that compete for examples, and come to rest at the centres of groups.

    Parameters
    ----------
    n_units : int
        The number of neurons.
    start : {"spread", "random"}
        Begin on examples that lie far apart, or at random points round the data. The
        second can leave neurons that never win.
    conscience : bool
        Multiply each neuron's squared distance by its number of wins plus one, so that
        all come to win about equally often.
    learning_rate : float
        The first step. It falls to a hundredth of that by the last epoch.
    max_epochs : int or None
        The number of passes over the examples. None takes 20, or enough to show 500
        examples for each neuron.
    rescale : bool
        Centre and scale the inputs before measuring distances.
    random_state : int, numpy.random.Generator or None
        The seed for the start and the order.

    Attributes
    ----------
    history_ : dict
        The "distortion" in each epoch: the mean squared distance to the winner.
    """

    _allowed: ClassVar[dict[str, Allowed]] = Prototypes._allowed | {
        "n_units": COUNT,
        "start": one_of("spread", "random"),
        "conscience": FLAG,
    }

    def __init__(
        self,
        n_units: int = 8,
        *,
        start: str = "spread",
        conscience: bool = False,
        learning_rate: float = 0.2,
        max_epochs: int | None = None,
        rescale: bool = True,
        random_state: Any = None,
    ) -> None:
        self.n_units = n_units
        self.start = start
        self.conscience = conscience
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.rescale = rescale
        self.random_state = random_state

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        X, K = self._rescaled_training_inputs(X), self.n_units
        require_examples(X, K, f"n_units={K}")
        rng = random_generator(self.random_state)
        if self.start == "spread":
            sample = X[rng.permutation(len(X))[: max(1000, 10 * K)]]
            self._W = W = spread_centres(sample, K, rng)
        else:
            scattered = rng.normal(X.mean(axis=0), 2 * X.std(axis=0), (K, X.shape[1]))
            self._W = W = scattered.astype(X.dtype)
        handicap = np.ones(K)
        for steps, order in self._lessons(len(X), rng):
            met = competitive_epoch(X, order, W, steps, handicap, self.conscience)
            yield {"distortion": met}

"""Kohonen's map: competitive neurons on a grid, where the winner's neighbours learn too."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from numba import njit

from nnbook.core.parameters import COUNT, POSITIVE, Allowed, random_generator
from nnbook.core.training import Report
from nnbook.core.vectors import move_towards, squared_distance
from nnbook.models.self_learning.competitive import winner
from nnbook.models.self_learning.prototypes import Prototypes

GRID = Allowed(
    "(rows, columns)",
    lambda v: (
        isinstance(v, tuple | list) and len(v) == 2 and all(map(COUNT.accepts, v))
    ),
)


@njit(cache=True)
def kohonen_epoch(
    X: np.ndarray,
    order: np.ndarray,
    W: np.ndarray,
    gamma: np.ndarray,
    grid: np.ndarray,
    radius: np.ndarray,
) -> float:
    """w ← w + γg(x − w), where g fades with distance from the winner on the grid."""
    total, equal = 0.0, np.ones(len(W))
    for t, i in enumerate(order):
        best, distance = winner(W, X[i], equal)
        for k in range(len(W)):
            apart = squared_distance(grid[k], grid[best]) / radius[t] ** 2
            if apart < 4**2:  # four radii away, g is too small to matter
                move_towards(W[k], gamma[t] * np.exp(-apart / 2), X[i])
        total += distance
    return total / len(order)


class KohonenMap(Prototypes):
    """A grid of neurons that unfolds over the data, so that neighbours stay alike.

    Neurons are numbered row by row.

    Parameters
    ----------
    shape : (int, int)
        The rows and columns of the grid.
    radius : float or None
        The first width of the neighbourhood, in grid steps. None takes half the grid.
    last_radius : float
        The width to which it shrinks by the last epoch.
    learning_rate, max_epochs, rescale, random_state
        As for `CompetitiveLayer`.

    Attributes
    ----------
    grid_ : numpy.ndarray
        The row and column of each neuron.
    """

    _allowed: ClassVar[dict[str, Allowed]] = Prototypes._allowed | {
        "shape": GRID,
        "radius": POSITIVE.or_none(),
        "last_radius": POSITIVE,
    }

    def __init__(
        self,
        shape: tuple[int, int] = (10, 10),
        *,
        radius: float | None = None,
        last_radius: float = 0.5,
        learning_rate: float = 0.5,
        max_epochs: int | None = None,
        rescale: bool = True,
        random_state: Any = None,
    ) -> None:
        self.shape = shape
        self.radius = radius
        self.last_radius = last_radius
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.rescale = rescale
        self.random_state = random_state

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        X, rng = self._rescaled_training_inputs(X), random_generator(self.random_state)
        self.grid_ = np.array(list(np.ndindex(*self.shape)))
        self._W = W = X[rng.integers(len(X), size=len(self.grid_))]
        grid, first = self.grid_.astype(float), self.radius or max(self.shape) / 2
        radii = self._schedule(len(X), first, self.last_radius)
        for steps, order in self._lessons(len(X), rng):
            yield {"distortion": kohonen_epoch(X, order, W, steps, grid, next(radii))}

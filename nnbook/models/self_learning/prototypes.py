"""What the competitive layer and Kohonen's map share."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from nnbook.core.distances import nearest, precise_enough, squared_distances
from nnbook.core.inputs import new_inputs, training_inputs
from nnbook.core.parameters import COUNT, FLAG, SHARE, Allowed
from nnbook.core.scaling import Scale
from nnbook.core.tags import keeps_float32
from nnbook.core.training import MOST_EPOCHS, Learner, presentation_orders, shrinking

LAST_STEP = 0.01  # as a share of the first
PRESENTATIONS, FEWEST_EPOCHS = 500, 20  # the first is for each neuron


class Prototypes(TransformerMixin, Learner):
    """A layer in which each neuron stands for the inputs that are nearest to it."""

    _allowed: ClassVar[dict[str, Allowed]] = {
        "learning_rate": SHARE,
        "max_epochs": COUNT.or_none(),
        "rescale": FLAG,
    }
    learning_rate: float
    _scale: Scale
    _W: np.ndarray

    def _rescaled_training_inputs(self, X: Any) -> np.ndarray:
        X = training_inputs(self, X)
        self._scale = Scale.of(self, X)
        return self._scale.apply(X)

    def _schedule(self, N: int, first: float, last: float) -> Iterator[np.ndarray]:
        """For each epoch, N values that fall from `first` to `last` over the whole fit."""
        enough = math.ceil(PRESENTATIONS * len(self._W) / N)
        epochs = self.max_epochs or int(
            np.clip(enough, FEWEST_EPOCHS, MOST_EPOCHS // 10)
        )
        return islice(shrinking(first, last, N, epochs), epochs)

    def _lessons(
        self, N: int, rng: np.random.Generator
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each epoch's steps and order, until the step has died away."""
        steps = self._schedule(N, self.learning_rate, self.learning_rate * LAST_STEP)
        yield from zip(steps, presentation_orders(N, True, rng), strict=False)
        self.converged_ = True

    def _rescaled(self, X: ArrayLike) -> np.ndarray:
        rows = new_inputs(self, X)
        return self._scale.apply(rows)

    @property
    def weights_(self) -> np.ndarray:
        """One row for each neuron, in X's own units."""
        check_is_fitted(self)
        return self._scale.undo(self._W.copy())

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The number of the winning neuron for each example."""
        return nearest(self._rescaled(X), precise_enough(self._W))

    def fit_predict(self, X: ArrayLike, y: Any = None) -> np.ndarray:
        """Train, and return each example's winner."""
        return self.fit(X).predict(X)

    def transform(self, X: ArrayLike) -> np.ndarray:
        """The distance, in rescaled units, from each example to each neuron."""
        Z = self._rescaled(X)
        D = squared_distances(Z, precise_enough(self._W))
        return np.sqrt(D).astype(np.result_type(Z, self._W), copy=False)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """Minus the mean squared distance to the winner, in rescaled units."""
        Z, W = self._rescaled(X), precise_enough(self._W)
        return -float(((Z - W[nearest(Z, W)]) ** 2).sum(axis=1).mean())

    def __sklearn_tags__(self) -> Any:
        return keeps_float32(super().__sklearn_tags__())

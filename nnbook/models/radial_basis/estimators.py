"""The radial basis network, for classes and for numbers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnbook.core.distances import squared_lengths
from nnbook.core.inputs import training_labels, training_targets
from nnbook.core.outputs import InTargetUnits, MostActiveWins, scores
from nnbook.core.scaling import Scale
from nnbook.models.radial_basis.network import RadialNetwork

MARGIN = 0.1  # of a column's range, over which a regressor may extrapolate


class RBFClassifier(MostActiveWins, RadialNetwork):
    """Gaussian bumps and a linear layer with one output for each class.

    Parameters
    ----------
    n_centers : int or None
        The number of radial neurons, at most the number of different examples. None
        takes one for each of those, up to 500, or lets "orthogonal" decide. That
        method also stops early if no further centre would add anything.
    centers : {"k-means", "random", "orthogonal"} or array-like
        Find the centres by k-means, take random examples, select examples by orthogonal
        least squares, or use the ones given.
    width : float or None
        One width for all the neurons, in rescaled units. None gives each its own:
        `overlap` times the root mean square distance to its five nearest centres.
    overlap : float or None
        See `width`. None chooses a power of two by leave-one-out error.
    normalize : bool
        Divide the neurons' outputs by their sum.
    ridge : float or None
        The penalty λ on the squared output weights. None chooses a power of ten by
        leave-one-out error. It enters least squares and the choice of widths, but not
        descent.
    training : {"least-squares", "gradient", "tuning"}
        Find the linear layer in one step, or by descent from zero, or find it in one
        step and then move it, the centres and the widths by descent.
    learning_rate, batch_size, max_epochs
        For descent: Adam's first step, relative to each kind of parameter's natural
        size; the examples in each update; and the number of passes over them, where
        None goes on until the loss levels off.
    rescale : bool
        Centre and scale the inputs before measuring distances.
    random_state : int, numpy.random.Generator or None
        The seed for the centres and the order.

    Attributes
    ----------
    ridge_ : float
        The penalty used.
    layers_ : list
        The radial layer and the linear one.
    """

    def _targets(self, X: np.ndarray, y: Any) -> np.ndarray:
        classes = training_labels(self, X, y)
        return np.eye(len(self.classes_))[classes]

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The outputs, whose targets were 1 and 0. For two classes, their difference."""
        return scores(self._outputs(X))


class RBFRegressor(InTargetUnits, RadialNetwork):
    """Gaussian bumps and a linear layer that fit a function.

    It has the parameters and attributes of `RBFClassifier`. `rescale` also applies to
    the targets, which may have columns.

    Wide bumps with a light ridge extrapolate like a polynomial, and validation cannot
    see it. So unless `width`, `overlap` or `normalize` is set, an input well beyond the
    examples gets the answer at the edge of their range, fading to the mean target.
    """

    _box: np.ndarray | None  # the lowest and the highest input that is taken as it is

    def _targets(self, X: np.ndarray, y: Any) -> np.ndarray:
        Y = training_targets(self, X, y)
        self._target_scale, self._box = Scale.of_targets(self, Y), None
        if not (self.width or self.overlap or self.normalize):
            margin = MARGIN * np.ptp(X, axis=0)
            self._box = np.array([X.min(axis=0) - margin, X.max(axis=0) + margin])
        return self._target_scale.apply(Y)

    def _respond(self, rows: np.ndarray) -> np.ndarray:
        if self._box is None:
            return super()._respond(rows)
        inside, mean = rows.clip(*self._box), self.layers_[1].b
        beyond = squared_lengths(self._prepare(rows) - self._prepare(inside))
        fading = np.exp(beyond / (-2 * self.widths_.mean() ** 2))[:, None]
        return mean + fading * (super()._respond(inside) - mean)

"""Reading a network's outputs as a class, or as numbers in the targets' own units."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin, MultiOutputMixin, RegressorMixin

from nnbook.core.model import state
from nnbook.core.scaling import Scale


class MostActiveWins(ClassifierMixin):
    """For a model whose `_outputs` has one column for each class."""

    classes_: np.ndarray
    _outputs: Callable[..., np.ndarray]
    _state = state("classes_")

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class of the most active output."""
        most_active = self._outputs(X).argmax(axis=1)
        return self.classes_[most_active]


class InTargetUnits(MultiOutputMixin, RegressorMixin):
    """For a model whose `_outputs` are rescaled targets."""

    target_shape_: tuple[int, ...]
    _target_scale: Scale
    _outputs: Callable[..., np.ndarray]
    _state = state("target_shape_", "_target_scale")

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The outputs, in the targets' own units."""
        outputs = self._outputs(X)
        Y = self._target_scale.undo(outputs).astype(outputs.dtype)
        return Y.reshape(len(Y), *self.target_shape_)


def scores(outputs: np.ndarray) -> np.ndarray:
    """One output for each class as scikit-learn wants them: for two, their difference."""
    return outputs[:, 1] - outputs[:, 0] if outputs.shape[1] == 2 else outputs

"""The bottleneck network: backpropagation with the input as its own target."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

import numpy as np

from nnbook.core.inputs import training_inputs
from nnbook.core.parameters import COUNT, Allowed
from nnbook.core.scaling import Scale
from nnbook.core.stopping import Goal
from nnbook.core.subspaces import orthonormal_basis
from nnbook.models.backpropagation.descent import Examples
from nnbook.models.backpropagation.layers import run
from nnbook.models.backpropagation.network import Network
from nnbook.models.backpropagation.objectives import Objective, squared_error
from nnbook.models.eigenfaces.coder import Coder

WIDEST_SPREAD = 1000  # of the variances that descent can handle at once


def tempering(variances: np.ndarray, m: int) -> np.ndarray:
    """A factor on each column's unit that draws the m + 1 largest variances together.

    They keep their order, so the same columns stay the ones worth encoding.
    """
    leading = np.sort(variances[variances > 1e-20 * variances.max()])[::-1][: m + 1]
    if not leading.size or (spread := leading[0] / leading[-1]) <= WIDEST_SPREAD:
        return np.ones_like(variances)
    power = (1 - math.log(WIDEST_SPREAD) / math.log(spread)) / 2
    return (np.maximum(variances, leading[-1]) / leading[0]) ** power


def weighted_error(
    weights: np.ndarray, outputs: np.ndarray, Y: np.ndarray
) -> tuple[float, np.ndarray]:
    """The squared error with a weight on each column, and its slope."""
    errors = outputs - Y
    slope = errors * (weights / len(Y))
    return float(np.vdot(errors, slope)) / 2, slope


class Autoencoder(Coder, Network):
    """A network that learns to repeat its input through a narrow code layer.

    Descent finds directions of small variance last. So if the columns of a table differ
    widely in scale, it starts with them drawn closer, unless `max_epochs` is set.

    Parameters
    ----------
    n_components : int
        The size of the code layer.
    hidden : int or list of int
        The sizes of further layers before the code, mirrored after it.
    activation : {"relu", "tanh", "sigmoid", "linear"} or None
        That of the further layers, with a linear code; if there are none, that of the
        code. None means "relu" in the first case and "linear" in the second. The
        outputs are always linear.

    The other parameters, and the attributes, are those of `MLPRegressor`. `rescale`
    gives all columns one scale.
    """

    _allowed: ClassVar[dict[str, Allowed]] = Network._allowed | {
        "n_components": COUNT,
        "activation": Network._allowed["activation"].or_none(),
    }
    _may_overfit = False  # the narrow code sees to that

    def __init__(
        self,
        n_components: int = 2,
        hidden: int | Sequence[int] = (),
        activation: str | None = None,
        *,
        optimizer: str = "adam",
        learning_rate: float | None = None,
        anneal: bool = True,
        batch_size: int | None = None,
        max_epochs: int | None = None,
        weight_decay: float = 0.0,
        validation_fraction: float = 0.0,
        patience: int = 20,
        initial_gain: float = 1.0,
        rescale: bool = True,
        random_state: Any = None,
    ) -> None:
        super().__init__(
            hidden,
            activation,
            optimizer=optimizer,
            learning_rate=learning_rate,
            anneal=anneal,
            batch_size=batch_size,
            max_epochs=max_epochs,
            weight_decay=weight_decay,
            validation_fraction=validation_fraction,
            patience=patience,
            initial_gain=initial_gain,
            rescale=rescale,
            random_state=random_state,
        )
        self.n_components = n_components

    def _examples(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        X = training_inputs(self, X)
        self._scale = Scale.of(self, X, one_unit=True)
        if self.rescale and not (self.max_epochs or self.image_shape_):
            unit = self._scale.unit * tempering(X.var(axis=0), self.n_components)
            self._scale = Scale(self._scale.origin, unit)
        self.n_components_ = self.n_components
        Z = self._scale.apply(X)
        return Z, Z

    def _losses(
        self, layers: list[Any], examples: Examples, rng: np.random.Generator
    ) -> Iterator[float]:
        X = examples[0]
        if np.ptp(self._scale.unit):
            descent = self._new_descent(layers, examples, rng)
            descent.objective = squared_error  # on the tempered columns
            yield from descent.to_the_end(examples, self._goal(X))
            descent = self._new_descent(layers, examples, rng)
            yield from descent.to_the_end(examples, self._goal(X), share=0.01)
        else:
            yield from super()._losses(layers, examples, rng)
        if len(X) < X.shape[1] and X.any():
            # No example has corrected the random weights in the directions outside these.
            U = orthonormal_basis(X.astype(float), len(X))
            layers[0].W[:] = layers[0].W @ U.T @ U

    def _objective(self) -> Objective:
        """The error in X's own units, up to a factor."""
        unit = self._scale.unit
        if not np.ptp(unit):
            return squared_error
        return partial(weighted_error, (unit / unit.max()) ** 2)

    def _goal(self, Y: np.ndarray) -> Goal:
        # What the first component leaves can be a billionth, and still matter.
        rounding = 1e-14 * float(Y.var(axis=0).sum() or 1)
        return Goal(enough=rounding, negligible=rounding, poor=0)

    def _plan(self, outputs: int) -> list[tuple[int, str]]:
        side = [(int(n), self.activation or "relu") for n in np.atleast_1d(self.hidden)]
        code = "linear" if side else self.activation or "linear"
        return [*side, (self.n_components, code), *side[::-1], (outputs, "linear")]

    def _encode(self, X: np.ndarray) -> np.ndarray:
        return run(self.layers_[: len(self.layers_) // 2], X, self._scale.apply)

    def _decode(self, Z: np.ndarray) -> np.ndarray:
        return self._scale.undo(run(self.layers_[len(self.layers_) // 2 :], Z))

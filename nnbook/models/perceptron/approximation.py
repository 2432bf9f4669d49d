"""Tsypkin's general learning algorithm, by gradient and by search, and Adaline."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np

from nnbook.core.distances import squared_lengths
from nnbook.core.inputs import training_inputs, training_labels
from nnbook.core.memory import in_blocks, require_memory
from nnbook.core.parameters import (
    COUNT,
    NON_NEGATIVE,
    POSITIVE,
    Allowed,
    one_of,
    random_generator,
)
from nnbook.core.scaling import Scale
from nnbook.core.stopping import Goal, until_level
from nnbook.core.training import Report, decaying, presentation_orders
from nnbook.models.perceptron.layer import (
    LinearLayer,
    relative_change,
    signed_targets,
)
from nnbook.models.perceptron.losses import LOSSES
from nnbook.models.perceptron.potentials import MOST_CENTRES, Potentials
from nnbook.models.perceptron.rules import gradient_rule, search_rule

PATIENCE = 5000  # presentations, which is enough to average their jitter away


class StochasticApproximation(LinearLayer):
    """Tsypkin's algorithm c ← c − γ∇L(y, c·φ(x)), for a choice of L and φ.

    After τ epochs, counted in fractions, the step is γ = learning_rate / (1 + τ)^decay.

    Parameters
    ----------
    loss : {"logistic", "squared", "perceptron", "counting"}
        The loss L. "counting" is 1 for a mistake, else 0, and needs `method="search"`.
    features : {"linear", "potentials"}
        φ(x) is x itself, or features whose dot product is a Gaussian bump. Potentials
        are exact up to 500 examples and approximate beyond, and have no `weights_`.
    method : {"gradient", "search"}
        Use the slope of L, or probe each coefficient by ±a = ±(1 + τ)^(−1/3), as
        Kiefer and Wolfowitz did.
    learning_rate : float or None
        The first step. None takes a step that no example can make overshoot.
    decay : float
        0 keeps the step constant. Above 1/2 and up to 1 meets the conditions for
        convergence by gradient; search needs more than 5/6.
    width : float or None
        The width of a potential, in rescaled units. None takes half the root mean
        square distance of the examples from their mean.
    max_epochs : int or None
        The number of passes over the examples. None trains until the loss levels off,
        or until `tol` is met if that is set.
    tol : float or None
        Stop once an epoch changes the coefficients by no more than this share of their
        length, and warn if that never happens.
    shuffle, rescale, random_state
        As for `Perceptron`.

    Attributes
    ----------
    classes_ : numpy.ndarray
        The labels, sorted. With more than two, each has a neuron of its own.
    learning_rate_ : float
        The first step.
    history_ : dict
        The mean "loss" met in each epoch and, if `tol` is set, the "change".
    """

    _allowed: ClassVar[dict[str, Allowed]] = LinearLayer._allowed | {
        "max_epochs": COUNT.or_none(),
        "loss": one_of(*LOSSES),
        "features": one_of("linear", "potentials"),
        "method": one_of("gradient", "search"),
        "learning_rate": POSITIVE.or_none(),
        "decay": NON_NEGATIVE,
        "width": POSITIVE.or_none(),
    }

    def __init__(
        self,
        loss: str = "logistic",
        features: str = "linear",
        *,
        method: str = "gradient",
        learning_rate: float | None = None,
        decay: float = 0.6,
        width: float | None = None,
        max_epochs: int | None = None,
        tol: float | None = None,
        shuffle: bool = True,
        rescale: bool = True,
        random_state: Any = None,
    ) -> None:
        self.loss = loss
        self.features = features
        self.method = method
        self.learning_rate = learning_rate
        self.decay = decay
        self.width = width
        self.max_epochs = max_epochs
        self.tol = tol
        self.shuffle = shuffle
        self.rescale = rescale
        self.random_state = random_state

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        L, slope, curvature = LOSSES[self.loss]
        if slope is None and self.method == "gradient":
            raise ValueError(f'loss="{self.loss}" has no slope; use method="search".')
        X = training_inputs(self, X)
        Y = signed_targets(training_labels(self, X, y), len(self.classes_), X.dtype)
        rng = random_generator(self.random_state)
        Phi = self._training_features(X, rng)
        longest = float(squared_lengths(Phi).max())
        self.learning_rate_ = self.learning_rate or 1 / (curvature * longest)
        self._W = C = np.zeros((Y.shape[1], Phi.shape[1]), Phi.dtype)
        # Only the squared loss has a slope that grows with the error, and can explode.
        self._runaway_loss = 10 * L(1, 0) if self.loss == "squared" else np.inf
        steps = decaying(self.learning_rate_, self.decay, len(X))
        probes = decaying(1, 1 / 3, len(X))
        orders = presentation_orders(len(X), self.shuffle, rng)

        def losses() -> Iterator[float]:
            for order in orders:
                arguments = Phi, Y, order, C, next(steps)
                if self.method == "gradient":
                    yield gradient_rule(L, slope)(*arguments)
                else:
                    yield search_rule(L)(*arguments, next(probes))

        if self.tol is not None:
            yield from self._until_still(losses(), self.tol)
        elif self.max_epochs:
            yield from ({"loss": loss} for loss in losses())
        else:
            # With separable classes or many inputs, the loss falls as the weights grow.
            ridge = max(1, X.shape[1] / 10) / (2 * Y.size)
            level = until_level(
                losses(),
                window=max(25, PATIENCE // len(X)),
                goal=Goal(negligible=0.003 * L(1, 0)),
                penalty=lambda: ridge * float(np.vdot(C[:, :-1], C[:, :-1])),
            )
            yield from ({"loss": loss} for loss in level)
            self.converged_ = True

    def _until_still(self, losses: Iterator[float], tol: float) -> Iterator[Report]:
        before = self._W.copy()
        for loss in losses:
            change, before = relative_change(before, self._W), self._W.copy()
            self.converged_ = change <= tol
            yield {"loss": loss, "change": change}

    def _training_features(self, X: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        self._scale, self._potentials = Scale.of(self, X), None
        if self.features == "linear":
            return self._scale.apply_and_augment(X)
        require_memory(
            2 * len(X) * MOST_CENTRES,
            f"Potentials at {len(X):,} examples",
            "Use fewer.",
        )
        X = self._scale.apply(X)
        self._potentials = Potentials(X, self.width, rng)
        return in_blocks(self._potentials, X, MOST_CENTRES)

    def _raw_weights(self) -> tuple[np.ndarray, np.ndarray]:
        if self._potentials:
            raise AttributeError("A sum of potentials has no weights on the inputs.")
        return super()._raw_weights()

    def _sums(self, X: np.ndarray) -> np.ndarray:
        if (phi := self._potentials) is None:
            return super()._sums(X)
        return in_blocks(
            lambda X: phi(self._scale.apply(X)) @ self._W.T, X, MOST_CENTRES
        )

    def _unfinished(self) -> str | None:
        if self.tol is None:
            return super()._unfinished()
        return "the weights still change by more than tol. Raise max_epochs or tol."


class Adaline(StochasticApproximation):
    """Widrow and Hoff's adaptive linear neuron: w ← w + γ(y − w·x)x.

    This is `StochasticApproximation` with the squared loss on the inputs themselves,
    and its parameters and attributes mean the same.
    """

    loss, features, method, width = "squared", "linear", "gradient", None

    def __init__(
        self,
        learning_rate: float | None = None,
        max_epochs: int | None = None,
        *,
        decay: float = 0.6,
        tol: float | None = None,
        shuffle: bool = True,
        rescale: bool = True,
        random_state: Any = None,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.decay = decay
        self.tol = tol
        self.shuffle = shuffle
        self.rescale = rescale
        self.random_state = random_state

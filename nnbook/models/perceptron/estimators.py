"""The perceptron, Adaline and Tsypkin's general algorithm, as classifiers."""

import math
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, field
from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from nnbook._kernels import fast
from nnbook._kernels.blocks import in_blocks
from nnbook.core.inputs import new_inputs, rescaling, training_inputs, training_labels
from nnbook.core.memory import require_memory
from nnbook.core.model import estimator, state
from nnbook.core.parameters import (
    Count,
    Flag,
    NonNegative,
    Positive,
    one_of,
    random_generator,
)
from nnbook.core.stopping import Goal, until_level
from nnbook.core.training import Learner, Report, decaying, presentation_orders
from nnbook.core.vectors import squared_lengths
from nnbook.models.perceptron.losses import LOSSES
from nnbook.models.perceptron.rules import (
    MOST_CENTRES,
    Potentials,
    average_in,
    count_errors,
    count_mistakes,
    gradient_rule,
    longest_survivor,
    multiclass_epoch,
    perceptron_epoch,
    search_rule,
)

PATIENCE = 5000  # presentations, which is enough to average their jitter away


def signed_targets(classes: np.ndarray, count: int, dtype: np.dtype) -> np.ndarray:
    """±1 for each example and neuron: one neuron for two classes, else one a class."""
    neurons = [1] if count == 2 else np.arange(count)
    return np.where(classes[:, None] == neurons, 1, -1).astype(dtype)


def relative_change(before: np.ndarray, after: np.ndarray) -> float:
    """‖Δw‖ as a share of the larger ‖w‖."""
    size = max(np.vdot(before, before), np.vdot(after, after))
    change = after - before
    return math.sqrt(np.vdot(change, change) / size) if size else 0.0


class LinearLayer(ClassifierMixin, Learner):
    """One neuron for two classes, or one for each of more, the largest sum winning."""

    classes_: np.ndarray
    _W: np.ndarray  # one row a neuron, on rescaled inputs, the bias last
    _state = state("classes_", "_scale", "_W")

    def _raw_weights(self) -> tuple[np.ndarray, np.ndarray]:
        return self._scale.raw_weights(self._W)

    def _sums(self, X: np.ndarray) -> np.ndarray:
        weights, biases = self._raw_weights()
        return X @ weights.T + biases

    def _per_neuron(self, part: int) -> Any:
        check_is_fitted(self)
        values = self._raw_weights()[part]
        return values[0] if len(values) == 1 else values

    @property
    def weights_(self) -> np.ndarray:
        """The weights, in X's own units: (n,) for two classes, (K, n) for K > 2."""
        return self._per_neuron(0)

    @property
    def bias_(self) -> Any:
        """The bias: a number for two classes, (K,) for K > 2."""
        return self._per_neuron(1)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The weighted sums. With two classes, s ≥ 0 means `classes_[1]`."""
        sums = self._sums(new_inputs(self, X))
        return sums[:, 0] if sums.shape[1] == 1 else sums

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class of each example."""
        s = self.decision_function(X)
        return self.classes_[(s >= 0).astype(int) if s.ndim == 1 else s.argmax(axis=1)]


@estimator
class Perceptron(LinearLayer):
    """Rosenblatt's perceptron: correct the weights after each mistake.

    Training has converged when an epoch passes without a mistake. If that never
    happens, the model warns and keeps the weights that `fallback` names.

    Parameters
    ----------
    learning_rate : float
        The step γ. The weights start at zero, so it scales them and changes no answer.
    max_epochs : int
        The most passes over the examples.
    tol : float or None
        Also stop, unconverged, once an epoch changes the weights by no more than
        this share of their length.
    fallback : {"average", "pocket", "last"}
        Without convergence, keep the mean of the weights over all presentations, or
        the long-surviving weights with the fewest training errors, or the last ones.
    shuffle : bool
        Show the examples in a new random order in each epoch.
    rescale : bool
        Centre and scale the inputs for the rule. `weights_` always apply to raw inputs.
    random_state : int, numpy.random.Generator or None
        The seed for the order.

    Attributes
    ----------
    classes_ : numpy.ndarray
        The labels, sorted.
    converged_ : bool
        Whether an epoch passed without a mistake.
    history_ : dict
        "mistakes" in each epoch and, if `tol` is set, the "change" of the weights.

    Examples
    --------
    >>> model = Perceptron(shuffle=False, rescale=False)
    >>> model.fit([[0, 0], [0, 1], [1, 0], [1, 1]], [1, 1, -1, -1]).weights_
    array([-2.,  0.])
    """

    learning_rate: Positive = 1.0
    max_epochs: Count = 100
    _: KW_ONLY
    tol: NonNegative | None = None
    fallback: Annotated[str, one_of("average", "pocket", "last")] = "average"
    shuffle: Flag = True
    rescale: Flag = True
    random_state: Any = None

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        X = training_inputs(self, X)
        classes = training_labels(self, X, y)
        Y = signed_targets(classes, len(self.classes_), X.dtype)
        rng, gamma = random_generator(self.random_state), float(self.learning_rate)
        self._scale = rescaling(self, X)
        X = self._scale.apply_and_augment(X)
        W, self._W = np.zeros((2, Y.shape[1], X.shape[1]), X.dtype)
        rule, count, average = (
            fast(perceptron_epoch),
            fast(count_mistakes),
            fast(average_in),
        )
        zero, fewest = gamma * _rounding_error(X), np.inf
        for epoch, order in enumerate(
            presentation_orders(len(X), self.shuffle, rng), 1
        ):
            before = W if self.tol is None else W.copy()
            if len(W) == 1:
                alpha = rule(X, Y.ravel(), order, W[0], gamma, zero)[:, None]
            else:
                alpha = fast(multiclass_epoch)(X, classes, order, W, gamma, zero)
            report = {"mistakes": count(alpha, W)}
            self.converged_ = report["mistakes"] == 0
            if self.converged_ or self.fallback == "last":
                self._W = W
            elif self.fallback == "average":
                average(self._W, epoch, W, X, order, alpha)
            else:
                survivor = fast(longest_survivor)(W, X, order, alpha)
                if (errors := count_errors(X, Y, survivor)) < fewest:
                    self._W, fewest = survivor, errors
            if self.tol is not None:
                report["change"] = relative_change(before, W)
            yield report
            if self.tol is not None and report["change"] <= self.tol:
                return

    def _unfinished(self) -> str:
        return (
            f"it still made {self.history_['mistakes'][-1]} mistakes. The classes "
            f"may not be linearly separable; keeping the {self.fallback} weights."
        )


def _rounding_error(X: np.ndarray) -> float:
    """The largest sum that may be a tie, which would pass here and fail in `predict`."""
    sample = X[:: len(X) // 256 + 1]
    return 64 * float(np.finfo(X.dtype).eps * np.vdot(sample, sample)) / len(sample)


@cache
def _epoch_rule(loss: str, method: str) -> Callable[..., float]:
    L, slope, _ = LOSSES[loss]
    if method == "search":
        return fast(search_rule(L))
    if slope is None:
        raise ValueError(f'loss="{loss}" has no slope; use method="search".')
    return fast(gradient_rule(L, slope))


@estimator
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

    loss: Annotated[str, one_of(*LOSSES)] = "logistic"
    features: Annotated[str, one_of("linear", "potentials")] = "linear"
    _: KW_ONLY
    method: Annotated[str, one_of("gradient", "search")] = "gradient"
    learning_rate: Positive | None = None
    decay: NonNegative = 0.6
    width: Positive | None = None
    max_epochs: Count | None = None
    tol: NonNegative | None = None
    shuffle: Flag = True
    rescale: Flag = True
    random_state: Any = None

    _state = state("learning_rate_", "_potentials")

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        (L, _, curvature), rule = LOSSES[self.loss], _epoch_rule(self.loss, self.method)
        X = training_inputs(self, X)
        Y = signed_targets(training_labels(self, X, y), len(self.classes_), X.dtype)
        rng = random_generator(self.random_state)
        Phi = self._training_features(X, rng)
        longest = float(squared_lengths(Phi).max())
        self.learning_rate_ = self.learning_rate or 1 / (curvature * longest)
        self._W = C = np.zeros((Y.shape[1], Phi.shape[1]), Phi.dtype)
        schedules = [decaying(self.learning_rate_, self.decay, len(X))]
        if self.method == "search":
            schedules.append(decaying(1, 1 / 3, len(X)))
        orders = presentation_orders(len(X), self.shuffle, rng)
        losses = self._below(
            # Only the squared loss has a slope that grows with the error, and can explode.
            10 * L(1, 0) if self.loss == "squared" else np.inf,
            (rule(Phi, Y, order, C, *map(next, schedules)) for order in orders),
        )
        if self.tol is not None:
            yield from self._until_still(losses, self.tol)
        elif self.max_epochs:
            yield from ({"loss": loss} for loss in losses)
        else:
            # With separable classes or many inputs, the loss falls as the weights grow.
            ridge = max(1, X.shape[1] / 10) / (2 * Y.size)
            level = until_level(
                losses,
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
        self._scale, self._potentials = rescaling(self, X), None
        if self.features == "linear":
            return self._scale.apply_and_augment(X)
        require_memory(
            2 * len(X) * MOST_CENTRES,
            f"Potentials at {len(X):,} examples",
            "Use fewer.",
        )
        X = self._scale.apply(X)
        self._potentials = Potentials.of(X, self.width, rng)
        return in_blocks(fast(self._potentials), X, MOST_CENTRES)

    def _raw_weights(self) -> tuple[np.ndarray, np.ndarray]:
        if self._potentials:
            raise AttributeError("A sum of potentials has no weights on the inputs.")
        return super()._raw_weights()

    def _sums(self, X: np.ndarray) -> np.ndarray:
        if self._potentials is None:
            return super()._sums(X)
        phi = fast(self._potentials)
        return in_blocks(
            lambda X: phi(self._scale.apply(X)) @ self._W.T, X, MOST_CENTRES
        )

    def _unfinished(self) -> str | None:
        if self.tol is None:
            return super()._unfinished()
        return "the weights still change by more than tol. Raise max_epochs or tol."


@estimator
class Adaline(StochasticApproximation):
    """Widrow and Hoff's adaptive linear neuron: w ← w + γ(y − w·x)x.

    This is `StochasticApproximation` with the squared loss on the inputs themselves,
    and its parameters and attributes mean the same.
    """

    learning_rate: Positive | None = None
    max_epochs: Count | None = None
    loss: Any = field(default="squared", init=False)
    features: Any = field(default="linear", init=False)
    method: Any = field(default="gradient", init=False)
    width: Any = field(default=None, init=False)

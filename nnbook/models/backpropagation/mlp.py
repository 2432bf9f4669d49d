"""The multilayer perceptron, for classes and for numbers."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from nnbook.core.activations import softmax
from nnbook.core.inputs import training_inputs, training_labels, training_targets
from nnbook.core.outputs import InTargetUnits, MostActiveWins
from nnbook.core.parameters import FRACTION, Allowed, one_of
from nnbook.core.scaling import Scale
from nnbook.core.stopping import Goal
from nnbook.models.backpropagation.network import Network
from nnbook.models.backpropagation.objectives import (
    Objective,
    cross_entropy,
    cross_entropy_goal,
    squared_error,
    squared_error_goal,
)


class MLPClassifier(MostActiveWins, Network):
    """A multilayer perceptron with one output for each class, the most active winning.

    Parameters
    ----------
    hidden : int or list of int
        The size of each hidden layer; () for none.
    activation : {"relu", "tanh", "sigmoid", "linear"}
        The activation of the hidden neurons.
    loss : {"cross-entropy", "squared"}
        Softmax outputs with cross-entropy, or sigmoid outputs with the squared error.
    label_smoothing : float
        The share of each target that is spread evenly over all the classes.
    optimizer : {"adam", "momentum", "sgd", "rprop"}
        How a gradient becomes a step.
    learning_rate : float or None
        The step γ. None gives each layer its own, smaller the more inputs it has.
    anneal : bool
        Lower the step to zero along half a cosine wave: over `max_epochs` if that is
        set, and otherwise once the loss has levelled off.
    batch_size : int or None
        The examples in each update. None takes from 16 to 128, or all for "rprop".
    max_epochs : int or None
        The number of passes over the examples. None trains until the loss levels off
        or is negligible. If cross-validation shows that this overfits, the network
        then starts again, and trains on all the examples for as long as did best.
    weight_decay : float
        Each update shrinks the weights by γ times this share.
    validation_fraction : float
        If above 0, hold out this share of each class (but never its last example), keep
        the weights with the least loss on them, and stop `patience` epochs after those.
    patience : int
        See `validation_fraction`.
    initial_gain : float
        A factor on the initial weights, whose variance is otherwise 1 over the number
        of a neuron's inputs, or 2 over it for rectifiers. With neither `max_epochs` nor
        `validation_fraction`, the first and last layers start smaller.
    rescale : bool
        Centre and scale the inputs.
    random_state : int, numpy.random.Generator or None
        The seed for the initial weights and the order.

    Attributes
    ----------
    layers_ : list of Dense
        Each has weights `W` and biases `b`; the first reads the rescaled inputs.
    history_ : dict
        The mean "loss" met in each epoch, and the "validation loss" if there is one.
    best_epoch_ : int
        With validation, the epoch whose weights were kept.
    """

    _allowed: ClassVar[dict[str, Allowed]] = Network._allowed | {
        "loss": one_of("cross-entropy", "squared"),
        "label_smoothing": FRACTION,
    }

    def __init__(
        self,
        hidden: int | Sequence[int] = 100,
        activation: str = "relu",
        *,
        loss: str = "cross-entropy",
        label_smoothing: float = 0.0,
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
        self.loss = loss
        self.label_smoothing = label_smoothing

    def _examples(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        X = training_inputs(self, X)
        Y, self._scale = self._targets(X, y), Scale.of(self, X)
        return self._prepare(X), Y

    def _targets(self, X: np.ndarray, y: Any) -> np.ndarray:
        classes, K = training_labels(self, X, y), len(self.classes_)
        Y = np.full((len(X), K), self.label_smoothing / K, X.dtype)
        Y[np.arange(len(X)), classes] += 1 - self.label_smoothing
        return Y

    def _plan(self, outputs: int) -> list[tuple[int, str]]:
        last = "sigmoid" if self.loss == "squared" else "linear"
        return [*super()._plan(outputs)[:-1], (outputs, last)]

    def _objective(self) -> Objective:
        return squared_error if self.loss == "squared" else cross_entropy

    def _goal(self, Y: np.ndarray) -> Goal:
        return (squared_error_goal if self.loss == "squared" else cross_entropy_goal)(Y)

    def _classes(self, Y: np.ndarray) -> np.ndarray:
        return Y.argmax(axis=1)

    def _useless_error(self, Y: np.ndarray) -> float:
        # Parity is unpredictable from a part of its table, yet is there to be learned.
        return 0.98 * float(Y.var(axis=0).sum())

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The outputs for each example, as shares that add up to 1."""
        return self._answers(self._outputs(X))

    def _answers(self, outputs: np.ndarray) -> np.ndarray:
        if self.layers_[-1].activation == "sigmoid":
            outputs = np.log(outputs + np.finfo(outputs.dtype).tiny)
        return softmax(outputs)[0]


class MLPRegressor(InTargetUnits, Network):
    """A multilayer perceptron with linear outputs, trained on the squared error.

    It has the parameters and attributes of `MLPClassifier`, but for `loss` and
    `label_smoothing`. `rescale` also applies to the targets, which may have columns.
    """

    def _examples(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        X = training_inputs(self, X)
        Y = training_targets(self, X, y)
        self._scale, self._target_scale = Scale.of(self, X), Scale.of_targets(self, Y)
        return self._scale.apply(X), self._target_scale.apply(Y).astype(X.dtype)

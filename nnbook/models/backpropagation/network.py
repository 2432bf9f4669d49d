"""The training loop of every network that learns by backpropagation."""

import copy
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from nnbook.core.activations import ACTIVATIONS
from nnbook.core.distances import squared_lengths
from nnbook.core.inputs import new_inputs
from nnbook.core.memory import require_memory
from nnbook.core.optimizers import OPTIMIZERS, Optimizer
from nnbook.core.parameters import (
    COUNT,
    FLAG,
    FRACTION,
    NON_NEGATIVE,
    POSITIVE,
    Allowed,
    one_of,
    one_or_several,
    random_generator,
)
from nnbook.core.scaling import Scale
from nnbook.core.splits import hold_out
from nnbook.core.stopping import Goal
from nnbook.core.training import Learner, Report
from nnbook.models.backpropagation.descent import Descent, Examples
from nnbook.models.backpropagation.layers import Dense, forward, run
from nnbook.models.backpropagation.objectives import (
    Objective,
    squared_error,
    squared_error_goal,
)
from nnbook.models.backpropagation.overfitting import Fold, Watch, calm_start, folds


class Network(Learner):
    """Layers trained in batches. A subclass supplies the examples and the layers."""

    _allowed: ClassVar[dict[str, Allowed]] = {
        "hidden": one_or_several(COUNT),
        "activation": one_of(*ACTIVATIONS),
        "optimizer": one_of(*OPTIMIZERS),
        "learning_rate": POSITIVE.or_none(),
        "anneal": FLAG,
        "batch_size": COUNT.or_none(),
        "max_epochs": COUNT.or_none(),
        "weight_decay": NON_NEGATIVE,
        "validation_fraction": FRACTION,
        "patience": COUNT,
        "initial_gain": NON_NEGATIVE,
        "rescale": FLAG,
    }
    _scale: Scale
    _run = staticmethod(run)
    _may_overfit = True

    def __init__(
        self,
        hidden: int | Sequence[int] = 100,
        activation: Any = "relu",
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
        self.hidden = hidden
        self.activation = activation
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.anneal = anneal
        self.batch_size = batch_size
        self.max_epochs = max_epochs
        self.weight_decay = weight_decay
        self.validation_fraction = validation_fraction
        self.patience = patience
        self.initial_gain = initial_gain
        self.rescale = rescale
        self.random_state = random_state

    def _examples(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        """Validated, rescaled inputs, and a row of target outputs for each."""
        raise NotImplementedError

    def _objective(self) -> Objective:
        return squared_error

    def _plan(self, outputs: int) -> list[tuple[int, str]]:
        """The size and activation of each layer."""
        hidden = [(int(size), self.activation) for size in np.atleast_1d(self.hidden)]
        return [*hidden, (outputs, "linear")]

    def _new_layers(
        self, X: np.ndarray, Y: np.ndarray, rng: np.random.Generator
    ) -> list[Any]:
        sizes, activations = zip(*self._plan(Y.shape[1]), strict=True)
        shapes = [(after, before) for before, after in pairwise([X.shape[1], *sizes])]
        weights = sum(map(math.prod, shapes))
        require_memory(
            5 * weights,
            f"Training {weights:,} weights",
            "Make hidden smaller.",
            X.itemsize,
        )
        return [
            Dense.random(shape, activation, self.initial_gain, rng, X.dtype)
            for shape, activation in zip(shapes, activations, strict=True)
        ]

    def _new_optimizer(self, layers: list[Any]) -> Optimizer:
        safe = OPTIMIZERS[self.optimizer].step
        steps = [
            float(self.learning_rate or safe / math.sqrt(layer.W[0].size))
            for layer in layers
            for _ in layer.parameters
        ]
        parameters = [w for layer in layers for w in layer.parameters]
        return Optimizer(self.optimizer, parameters, steps, self.weight_decay)

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        X, Y = self._examples(X, y)
        rng = random_generator(self.random_state)
        self.layers_ = self._new_layers(X, Y, rng)
        sample = slice(None, None, len(X) // 256 + 1)
        untrained, _ = self._objective()(self._run(self.layers_, X[sample]), Y[sample])
        self._runaway_loss = 1000 * max(untrained, 1)
        if self.validation_fraction:
            yield from self._validated(X, Y, rng)
        else:
            watched = self._may_overfit and not self.max_epochs
            train = self._cross_validated if watched else self._losses
            losses = train(self.layers_, (X, Y, np.arange(len(X))), rng)
            yield from ({"loss": loss} for loss in losses)
        self.converged_ = True  # or `max_epochs` would have cut this short

    def _losses(
        self, layers: list[Any], examples: Examples, rng: np.random.Generator
    ) -> Iterator[float]:
        descent = self._new_descent(layers, examples, rng)
        if self.max_epochs:
            return descent.epochs(examples, self.max_epochs)
        return descent.to_the_end(examples, self._goal(examples[1]))

    def _validated(
        self, X: np.ndarray, Y: np.ndarray, rng: np.random.Generator
    ) -> Iterator[Report]:
        """Train on a part, and keep the weights that do best on the rest."""
        count, layers = math.ceil(self.validation_fraction * len(X)), self.layers_
        if not (split := hold_out(self._classes(Y), count, rng)):
            raise ValueError(
                f"validation_fraction={self.validation_fraction} needs a class with two "
                f"examples, one to learn from and one to hold out (n_samples={len(X)})."
            )
        ((used, held_out),) = split
        least, self.best_epoch_ = np.inf, 0
        for epoch, loss in enumerate(self._losses(layers, (X, Y, used), rng), start=1):
            outputs = self._run(layers, X[held_out])
            held_out_loss, _ = self._objective()(outputs, Y[held_out])
            if held_out_loss < least:
                least, self.best_epoch_ = held_out_loss, epoch
                self.layers_ = copy.deepcopy(layers)
            self.converged_ = epoch - self.best_epoch_ >= self.patience
            yield {"loss": loss, "validation loss": held_out_loss}

    def _cross_validated(
        self, layers: list[Any], everything: Examples, rng: np.random.Generator
    ) -> Iterator[float]:
        """Train to the end, but start again for fewer epochs if that overfits."""
        X, Y, _ = everything
        calm_start(layers, X, rng)
        start = copy.deepcopy(layers)

        def fold(used: np.ndarray, held_out: np.ndarray) -> Fold:
            twin, examples = copy.deepcopy(start), (X, Y, used)

            def errors(rows: np.ndarray) -> np.ndarray:
                return squared_lengths(
                    self._answers(self._run(twin, X[rows])) - Y[rows]
                )

            epochs = self._new_descent(twin, examples, rng).epochs(examples)
            return Fold(epochs, errors, used, held_out)

        again = self._new_descent(start, everything, rng)
        splits, patience = folds(self._classes(Y), rng), 4 * again.window(everything)
        watch = Watch(
            [fold(*each) for each in splits], self._useless_error(Y), patience
        )
        for loss in self._losses(layers, everything, rng):
            yield loss
            if watch.advance():
                break
        if watch.overfits():
            self.layers_ = start
            yield from again.briefly(everything, watch.best_epoch)

    def _new_descent(
        self, layers: list[Any], examples: Examples, rng: np.random.Generator
    ) -> Descent:
        # Rprop trusts the sign of each slope, which a small batch gets wrong too often.
        size = self.batch_size or (
            len(examples[2]) if self.optimizer == "rprop" else None
        )
        optimizer = self._new_optimizer(layers)
        return self._descent(rng)(
            layers, self._objective(), optimizer, rng, size, self.anneal
        )

    def _descent(self, rng: np.random.Generator) -> Callable[..., Descent]:
        return Descent

    def _goal(self, Y: np.ndarray) -> Goal:
        return squared_error_goal(Y)

    def _classes(self, Y: np.ndarray) -> np.ndarray:
        """The groups that a validation split must keep in proportion."""
        return np.zeros(len(Y), int)

    def _answers(self, outputs: np.ndarray) -> np.ndarray:
        """The last layer's outputs, as estimates of the targets."""
        return outputs

    def _useless_error(self, Y: np.ndarray) -> float:
        """A held-out error so high that stopping early would gain nothing."""
        return np.inf

    def _prepare(self, rows: np.ndarray) -> np.ndarray:
        """Validated inputs as the first layer reads them."""
        return self._scale.apply(rows)

    def _unfinished(self) -> str | None:
        if not (self.validation_fraction and self.max_epochs):
            return super()._unfinished()
        return "the validation loss may still be falling. Raise max_epochs."

    def _outputs(self, X: ArrayLike) -> np.ndarray:
        rows = new_inputs(self, X)
        with np.errstate(over="ignore", invalid="ignore"):
            outputs = self._run(self.layers_, rows, self._prepare)
        if not np.isfinite(outputs).all():
            raise FloatingPointError("X is so large that the network's sums overflow.")
        return outputs

    def layer_outputs(self, X: ArrayLike) -> list[np.ndarray]:
        """The outputs of every layer, each with one entry for each example."""
        rows = new_inputs(self, X)
        return forward(self.layers_, self._prepare(rows))[1:]

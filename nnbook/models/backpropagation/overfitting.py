"""Early stopping by cross-validation, which leaves the network itself all the examples."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from nnbook.core.splits import hold_out, trust_in_fit

FOLDS = 4
ENOUGH_HELD_OUT = 200  # no further fold is trained once this many are held out
FEWEST_EXAMPLES = 8  # with fewer, the training error would decide in any case


def calm_start(layers: Sequence[Any], X: np.ndarray, rng: np.random.Generator) -> None:
    """Flatten the untrained network's random function, which an early stop would keep."""
    weighted = [layer for layer in layers if layer.parameters]
    first, last = weighted[0], weighted[-1]
    first.W *= 0.6
    last.W *= 0.2
    if first is not last:
        # Each hidden neuron bends beside an example. On it, rounding would decide its slope.
        first.b -= 0.99 * np.vecdot(first.W, X[rng.integers(len(X), size=len(first.b))])


def folds(
    classes: np.ndarray, rng: np.random.Generator
) -> list[tuple[np.ndarray, np.ndarray]]:
    """The examples to train on and to validate on, for each fold that is worth its time."""
    if len(classes) < FEWEST_EXAMPLES:
        return []
    size = math.ceil(len(classes) / FOLDS)
    return hold_out(classes, size, rng, min(FOLDS, math.ceil(ENOUGH_HELD_OUT / size)))


class Fold(NamedTuple):
    """A copy of the network that trains without some of the examples."""

    epochs: Iterator[float]
    errors: Callable[[np.ndarray], np.ndarray]  # on the examples with these numbers
    used: np.ndarray
    held_out: np.ndarray

    @property
    def trust(self) -> float:
        return trust_in_fit(len(self.used) + len(self.held_out))

    def verdicts(self) -> np.ndarray:
        """The error on each held-out example, tempered by the fit if examples are few."""
        fit = self.errors(self.used[:ENOUGH_HELD_OUT]).mean()
        return (self.errors(self.held_out) + self.trust * fit) / (1 + self.trust)


@dataclass
class Watch:
    """Trains the folds beside the network, and compares their errors with their best."""

    folds: list[Fold]
    useless: float  # an error that shows no skill, which is not worth stopping for
    patience: int  # epochs, after which folds that show none are given up
    epoch: int = 0
    best_epoch: int = 0
    _best: np.ndarray = field(default_factory=lambda: np.array([np.inf]))
    _loss: float = np.inf
    _loss_at_best: float = np.inf
    _next_look: float = 1

    def advance(self) -> bool:
        """Train for an epoch, and say whether overfitting is already beyond doubt."""
        self.epoch += 1
        self._loss = sum(next(fold.epochs) for fold in self.folds)
        if self.epoch < self._next_look:
            return False
        if self.epoch > self.patience and self._best.mean() >= self.useless:
            self.folds = []
        self._next_look = 1.15 * self.epoch
        return (
            self.overfits()
            and self.epoch > max(4 * self.best_epoch, self._least_epochs())
            and self._loss < self._loss_at_best / 2
        )

    def _least_epochs(self) -> float:
        """Where the fit counts for much, it must be given time to improve."""
        return self.patience * self.folds[0].trust

    def overfits(self) -> bool:
        """Whether the errors have risen from their best, by half a standard error."""
        if not self.folds:
            return False
        with np.errstate(over="ignore", invalid="ignore"):
            errors = np.concatenate([fold.verdicts() for fold in self.folds])
            if errors.mean() < self._best.mean():
                self._best, self._loss_at_best = errors, self._loss
                self.best_epoch = self.epoch
            rise = errors - self._best
            risen = rise.mean() > rise.std() / math.sqrt(len(rise)) / 2
        return bool(risen and self._best.mean() < self.useless)

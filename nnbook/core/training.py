"""The one training driver: every iterative model is a generator of epochs run by it."""

import copy
import math
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import count, islice, repeat
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from tqdm import tqdm

from nnbook.core.model import Model, state, warn
from nnbook.core.parameters import check_parameters

Report = dict[str, float]

SECONDS_BEFORE_PROGRESS_BAR = 3
MOST_EPOCHS = 100_000  # for a model that is left to stop by itself


def progress(
    steps: Iterable[Any], model: object, unit: str, total: int | None
) -> Iterator[Any]:
    """The same steps, with a progress bar once they have taken a few seconds."""
    steps, patience = iter(steps), time.monotonic() + SECONDS_BEFORE_PROGRESS_BAR
    for done, step in enumerate(steps, start=1):
        yield step
        if done != total and time.monotonic() > patience:
            # A notebook paints stderr red, and keeps that stripe after the bar has gone.
            file = (
                sys.stdout
                if type(sys.stderr).__module__.startswith("ipykernel")
                else sys.stderr
            )
            name = type(model).__name__
            yield from tqdm(steps, name, total, False, file, unit=unit, initial=done)


def presentation_orders(
    N: int, shuffle: bool, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """For each epoch, the order in which the N examples are shown."""
    order = np.arange(N)
    while True:
        if shuffle:
            rng.shuffle(order)
        yield order


def shrinking(first: float, last: float, N: int, epochs: int) -> Iterator[np.ndarray]:
    """For each epoch, N values that fall geometrically from `first` to `last` overall."""
    per_epoch = (last / first) ** (1 / epochs)
    values = first * per_epoch ** (np.arange(N) / N)
    while True:
        yield values
        values = values * per_epoch


def decaying(first: float, power: float, N: int) -> Iterator[np.ndarray]:
    """For each epoch, N values of first / (1 + τ)^power, where τ counts epochs so far."""
    if power == 0:
        return repeat(np.full(N, float(first)))
    age = 1 + np.arange(N) / N
    return (first / (age + epochs) ** power for epochs in count())


class Learner(Model):
    """A model that learns in epochs.

    Attributes
    ----------
    history_ : dict of str to list of float
        What the model measured in each epoch.
    n_epochs_ : int
        The number of epochs completed.
    converged_ : bool
        Whether the model's stopping test was met.
    """

    max_epochs: int | None
    _state = state("history_", "n_epochs_", "converged_")

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        """Start afresh, then report after each epoch, and return when done.

        The model must be ready to predict at each yield.
        """
        raise NotImplementedError

    def _unfinished(self) -> str | None:
        """What to tell the user if training ends without `converged_`, if anything."""
        return None if self.max_epochs else "the loss is still falling."

    def steps(self, X: ArrayLike, y: ArrayLike | None = None) -> Iterator[Self]:
        """Train from the start, yielding the model itself after each epoch."""
        check_parameters(self)
        self.history_: dict[str, list[float]] = {}
        self.n_epochs_ = 0
        self.converged_ = False
        for report in islice(self._epochs(X, y), self.max_epochs or MOST_EPOCHS):
            self._note(report)
            yield self
            if self.converged_:
                break
        if not self.converged_ and (advice := self._unfinished()):
            name = type(self).__name__
            warn(
                f"{name} stopped at epoch {self.n_epochs_}: {advice}",
                ConvergenceWarning,
            )

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Train to the end. If interrupted, the model keeps what it has learned."""
        for _ in progress(self.steps(X, y), self, "epoch", self.max_epochs):
            pass
        return self

    def _note(self, report: Report) -> None:
        for name, value in report.items():
            self.history_.setdefault(name, []).append(value)
            if not math.isfinite(value):
                raise self._diverged(name, value)
        self.n_epochs_ += 1

    def _below(self, limit: float, losses: Iterator[float]) -> Iterator[float]:
        """The same losses, unless one passes a limit that only divergence would."""
        for loss in losses:
            if loss > limit:
                raise self._diverged("loss", loss)
            yield loss

    def _diverged(self, name: str, value: float) -> FloatingPointError:
        epoch, self.n_epochs_ = self.n_epochs_ + 1, 0  # what is left must not predict
        return FloatingPointError(
            f"{type(self).__name__} diverged: its {name} reached {value:.3g} in "
            f"epoch {epoch}. Lower learning_rate, or rescale the inputs."
        )

    def __sklearn_is_fitted__(self) -> bool:
        return getattr(self, "n_epochs_", 0) > 0


AnyLearner = TypeVar("AnyLearner", bound=Learner)


def record(
    model: AnyLearner, X: ArrayLike, y: ArrayLike | None = None, every: int = 1
) -> dict[int, AnyLearner]:
    """Train the model, keeping a copy of it after every `every` epochs and the last.

    Returns the copies by epoch number, which starts at 1.
    """
    snapshots = {
        epoch: copy.deepcopy(model)
        for epoch, _ in enumerate(model.steps(X, y), start=1)
        if epoch % every == 0
    }
    snapshots[model.n_epochs_] = copy.deepcopy(model)
    return snapshots

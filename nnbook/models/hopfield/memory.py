"""What every relaxing memory shares: storing, running to rest, and saying how it ended."""

from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from nnbook.core.distances import distinct_rows
from nnbook.core.notices import warn
from nnbook.core.parameters import COUNT, Allowed, check_parameters, random_generator
from nnbook.models.hopfield.patterns import Form, signs

MODES = ("async", "sync")


class Relaxation(NamedTuple):
    states: np.ndarray  # in the form of the probes
    endings: np.ndarray  # "fixed point", "cycle" or "step limit", for each probe
    sweeps: np.ndarray  # how many changed something, for each probe


class RelaxingMemory(BaseEstimator):
    """A network that changes its state until it stops, or comes round again.

    Patterns are ±1, 0/1 or booleans, and flat or images. A neuron whose sum is zero
    keeps its state. Asynchronous sweeps all follow one random order, drawn in `fit`.

    Attributes
    ----------
    patterns_ : numpy.ndarray
        The stored patterns as rows of ±1, in order, without repeats.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {"max_sweeps": COUNT}
    max_sweeps: int
    random_state: Any

    def _store(self, X: np.ndarray, rng: np.random.Generator) -> None:
        raise NotImplementedError

    def _sums(self, X: np.ndarray) -> np.ndarray:
        """For each state, what `_sweep` keeps up to date in order to decide its flips."""
        raise NotImplementedError

    def _sweep(self, x: np.ndarray, sums: np.ndarray, mode: str) -> int:
        """Give every neuron one turn, in place, and return the number of flips."""
        raise NotImplementedError

    def _energy(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Store these patterns, one for each entry along the first axis, and no others."""
        states, form = signs(X)
        states = np.atleast_2d(states)
        return self._set_patterns(
            states.reshape(len(states), -1), states.shape[1:], form.off
        )

    def partial_fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Store one more pattern, or several, beside those already stored."""
        if not hasattr(self, "patterns_"):
            return self.fit(X)
        rows = np.concatenate([self.patterns_, self._rows(X)[0]])
        return self._set_patterns(rows, self.pattern_shape_, self._off)

    def _set_patterns(
        self, rows: np.ndarray, shape: tuple[int, ...], off: int | None
    ) -> Self:
        check_parameters(self, self._allowed)
        rng = random_generator(self.random_state)
        rows = rows[distinct_rows(rows > 0)]
        # A failure must not leave half of two models.
        self.__dict__.pop("patterns_", None)
        self.pattern_shape_, self._off = shape, off
        self._order = rng.permutation(rows.shape[1])
        self._store(rows, rng)
        self.patterns_ = rows
        return self

    def _rows(self, probes: ArrayLike) -> tuple[np.ndarray, Form]:
        check_is_fitted(self)
        states, form = signs(probes)
        shapes = self.pattern_shape_, (len(self._order),)
        if states.shape not in shapes and states.shape[1:] not in shapes:
            raise ValueError(
                f"Expected a pattern of shape {self.pattern_shape_}, or a stack of them, "
                f"not shape {states.shape}."
            )
        return states.reshape(-1, len(self._order)), form

    def _run(self, x: np.ndarray, sums: np.ndarray, mode: str) -> Iterator[str]:
        """After each sweep that changes x, how the run would end if it ended there."""
        if mode not in MODES:
            raise ValueError(f"mode must be 'async' or 'sync', not {mode!r}.")
        seen = {x.tobytes()}
        while len(seen) <= self.max_sweeps:
            if not self._sweep(x, sums, mode):
                return
            if (state := x.tobytes()) in seen:
                yield "cycle"
                return
            seen.add(state)
            yield "step limit" if len(seen) > self.max_sweeps else "fixed point"

    def relax(self, probes: ArrayLike, mode: str = "async") -> Relaxation:
        """Like `recall`, but also say for each probe how and when its run ended."""
        X, form = self._rows(probes)
        runs = [
            list(self._run(*start, mode))
            for start in zip(X, self._sums(X), strict=True)
        ]
        endings = np.array([run[-1] if run else "fixed point" for run in runs])
        return Relaxation(
            form.restore(X, self._off), endings, np.array([*map(len, runs)])
        )

    def recall(self, probes: ArrayLike, mode: str = "async") -> np.ndarray:
        """The state that one probe, or each of many, ends in, in the form it came in.

        `mode` is "async", one neuron at a time, or "sync", all at once.
        """
        states, endings, _ = self.relax(probes, mode)
        if restless := np.count_nonzero(endings != "fixed point"):
            warn(
                f"{restless} of {len(endings)} probes did not come to rest; "
                f"`relax` says how each ended.",
                ConvergenceWarning,
            )
        return states

    def trajectory(self, probe: ArrayLike, mode: str = "async") -> np.ndarray:
        """One probe, and its state after each sweep that changed it."""
        X, form = self._rows(probe)
        if len(X) != 1:
            raise ValueError(f"A trajectory starts from one probe, not {len(X)}.")
        start = form.restore(X, self._off)
        run = self._run(X[0], self._sums(X)[0], mode)
        return np.array([start, *(form.restore(X, self._off) for _ in run)])

    def energy(self, states: ArrayLike) -> Any:
        """The energy of one state, or of each of many."""
        X, form = self._rows(states)
        single = form.shape in (self.pattern_shape_, X.shape[1:])
        return self._energy(X)[0] if single else self._energy(X)

    @property
    def unstable_(self) -> np.ndarray:
        """The numbers of the rows of `patterns_` that the network would change."""
        check_is_fitted(self)
        X = self.patterns_.copy()
        starts = zip(X, self._sums(X), strict=True)
        return np.flatnonzero([self._sweep(x, sums, "sync") for x, sums in starts])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "patterns_")

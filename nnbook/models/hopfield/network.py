"""The Hopfield network: every neuron feeds every other, until none wants to change."""

from typing import Any, ClassVar, Self

import numpy as np
from numba import njit
from numpy.typing import ArrayLike
from sklearn.utils.validation import assert_all_finite, check_array

from nnbook.core.memory import require_memory
from nnbook.core.notices import warn
from nnbook.core.parameters import Allowed, one_of, random_generator
from nnbook.core.vectors import add_to
from nnbook.models.hopfield.memory import RelaxingMemory
from nnbook.models.hopfield.rules import RULES

ZERO = 1e-5  # a sum this small is a tie, give or take rounding


@njit(cache=True)
def flip(outgoing: np.ndarray, x: np.ndarray, s: np.ndarray, i: int) -> None:
    """Reverse neuron i, and correct every sum; outgoing[i] is column i of W."""
    x[i] = -x[i]
    add_to(s, 2 * x[i], outgoing[i])


@njit(cache=True)
def asynchronous_sweep(
    outgoing: np.ndarray, x: np.ndarray, s: np.ndarray, order: np.ndarray, zero: float
) -> int:
    """Each neuron in turn takes the sign of its sum, seeing the flips before it."""
    flips = 0
    for i in order:
        if x[i] * s[i] < -zero:
            flip(outgoing, x, s, i)
            flips += 1
    return flips


@njit(cache=True)
def synchronous_sweep(
    outgoing: np.ndarray, x: np.ndarray, s: np.ndarray, zero: float
) -> int:
    """All neurons decide at once, from the same sums."""
    unhappy: Any = np.flatnonzero(x * s < -zero)
    for i in unhappy:
        flip(outgoing, x, s, i)
    return len(unhappy)


class Hopfield(RelaxingMemory):
    """An associative memory for binary patterns.

    It may be given more patterns than it can hold; `unstable_` says which are no
    longer fixed points. To store one picture, write `fit([picture])`.

    Parameters
    ----------
    rule : {"projection", "hebb", "centred", "storkey"}
        How patterns become weights. Only the projection rule keeps correlated patterns,
        though it corrects fewer errors the more there are, and the more alike.
    max_sweeps : int
        The most times that each neuron gets a turn.
    random_state : int, numpy.random.Generator or None
        The seed for the order of asynchronous updates.

    Attributes
    ----------
    weights_, bias_ : numpy.ndarray
        `weights_[i, j]` leads to neuron i from neuron j.

    Examples
    --------
    >>> memory = Hopfield().fit([[1, 1, 1, 0, 0, 0, 1, 1], [1, 0, 1, 0, 1, 0, 1, 0]])
    >>> memory.recall([0, 1, 1, 0, 0, 0, 1, 1])
    array([1, 1, 1, 0, 0, 0, 1, 1])
    """

    _allowed: ClassVar[dict[str, Allowed]] = RelaxingMemory._allowed | {
        "rule": one_of(*RULES)
    }

    def __init__(
        self,
        rule: str = "projection",
        *,
        max_sweeps: int = 200,
        random_state: Any = None,
    ) -> None:
        self.rule = rule
        self.max_sweeps = max_sweeps
        self.random_state = random_state

    @classmethod
    def from_weights(
        cls, weights: ArrayLike, bias: ArrayLike = 0, random_state: Any = None
    ) -> Self:
        """A network with these weights, which need not be symmetric, and no patterns."""
        W = check_array(
            weights, dtype=np.float32, order="F", copy=True, input_name="weights"
        )
        if W.shape[0] != W.shape[1] or np.size(bias) not in (1, len(W)):
            raise ValueError(
                f"weights of shape {W.shape} must be square, with one bias a row."
            )
        assert_all_finite(np.asarray(bias, float), input_name="bias")
        model = cls(random_state=random_state)
        model._zero = ZERO * float(np.abs(W).max())
        model.weights_, model.bias_ = W, np.full(len(W), bias, np.float32)
        model.patterns_, model.pattern_shape_, model._off = W[:0], (len(W),), None
        model._order = random_generator(random_state).permutation(len(W))
        return model

    def _store(self, X: np.ndarray, rng: np.random.Generator) -> None:
        n = X.shape[1]
        require_memory(
            2 * n * n, f"A network of {n:,} neurons", "Use smaller patterns.", 4
        )
        W, self.bias_ = RULES[self.rule](X)
        self._zero = ZERO
        if self.rule == "projection" and len(X) >= n and np.abs(W).max() < ZERO:
            warn(
                f"These patterns span all {n} dimensions, so every state is a fixed "
                f"point and nothing is corrected. Store fewer, or use DenseMemory."
            )
        self.weights_ = W.T  # the same matrix, with each column contiguous for `flip`

    def _sums(self, X: np.ndarray) -> np.ndarray:
        return X @ self.weights_.T + self.bias_

    def _sweep(self, x: np.ndarray, sums: np.ndarray, mode: str) -> int:
        if mode == "sync":
            return synchronous_sweep(self.weights_.T, x, sums, self._zero)
        return asynchronous_sweep(self.weights_.T, x, sums, self._order, self._zero)

    def _energy(self, X: np.ndarray) -> np.ndarray:
        return -(X * (self._sums(X) + self.bias_)).sum(axis=1, dtype=float) / 2

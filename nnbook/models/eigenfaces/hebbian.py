"""Principal components learned one example at a time, by Oja's and Sanger's rules."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar

import numpy as np
from numba import njit

from nnbook.core.distances import squared_lengths
from nnbook.core.inputs import training_inputs
from nnbook.core.parameters import COUNT, SHARE, Allowed, one_of, random_generator
from nnbook.core.subspaces import principal_axes
from nnbook.core.training import Learner, Report, presentation_orders, shrinking
from nnbook.core.vectors import add_to, dot
from nnbook.models.eigenfaces.coder import LinearCoder, require_room


@njit(cache=True)
def oja_epoch(
    A: np.ndarray, order: np.ndarray, W: np.ndarray, gamma: np.ndarray
) -> float:
    """w_k ← w_k + γ z_k (a − Σ z_j w_j), summing over all neurons j."""
    total, z = 0.0, np.empty(len(W), A.dtype)
    for t, i in enumerate(order):
        rest = A[i].copy()
        for k in range(len(W)):
            z[k] = dot(W[k], A[i])
            add_to(rest, -z[k], W[k])
        for k in range(len(W)):
            add_to(W[k], gamma[t] * z[k], rest)
        total += dot(rest, rest)
    return total / A.size


@njit(cache=True)
def sanger_epoch(
    A: np.ndarray, order: np.ndarray, W: np.ndarray, gamma: np.ndarray
) -> float:
    """w_k ← w_k + γ z_k (a − Σ z_j w_j), summing over j ≤ k only."""
    total = 0.0
    for t, i in enumerate(order):
        rest = A[i].copy()
        for k in range(len(W)):
            z = dot(W[k], A[i])
            add_to(rest, -z, W[k])
            add_to(W[k], gamma[t] * z, rest)
        total += dot(rest, rest)
    return total / A.size


RULES = {"sanger": sanger_epoch, "oja": oja_epoch}
ROUND = 10_000  # presentations between stopping tests, at first
SETTLED = 1e-4  # a squared correlation, and so the share of the error left to gain


def settled_neurons(A: np.ndarray, U: np.ndarray) -> int:
    """How many of the orthonormal rows of U, from the first, have found a component."""
    for k, u in enumerate(U):
        z = A @ u
        A = A - np.outer(z, u)
        pull, rounding = z @ A, 100 * np.finfo(A.dtype).eps * (z @ z)
        if pull @ pull > (z @ z) * (SETTLED * np.vdot(A, A) + rounding):
            return k
    return len(U)


def _orthonormal(W: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(np.linalg.qr(W.T)[0].T)


class HebbianPCA(LinearCoder, Learner):
    """A layer of linear neurons whose weights turn into the principal components.

    At one step, a component with a thousandth of the variance takes a thousand times
    as long to learn. So by default, neurons that have settled stop, and the others go on
    with what those leave unexplained, at a step that suits it. `Eigenfaces` is exact.

    Parameters
    ----------
    n_components : int
        The number of neurons.
    rule : {"sanger", "oja"}
        Sanger's rule finds the components in order; Oja's finds only their subspace.
    learning_rate : float
        The first step, over the largest ‖x − μ‖². It falls to a thirtieth of that.
    max_epochs : int or None
        The number of passes over the examples. None trains until every neuron has
        settled, which is when its output no longer correlates with its error.
    random_state : int, numpy.random.Generator or None
        The seed for the initial weights and the order.

    Attributes
    ----------
    mean_, components_ : numpy.ndarray
        The average example, and one row of weights for each neuron.
    history_ : dict
        The mean reconstruction error, "loss", met in each epoch.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {
        "n_components": COUNT,
        "rule": one_of(*RULES),
        "learning_rate": SHARE,
        "max_epochs": COUNT.or_none(),
    }

    def __init__(
        self,
        n_components: int = 2,
        rule: str = "sanger",
        *,
        learning_rate: float = 0.5,
        max_epochs: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.n_components = n_components
        self.rule = rule
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.random_state = random_state

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        X, rng = training_inputs(self, X), random_generator(self.random_state)
        require_room(self.n_components, X)
        self.mean_ = X.mean(axis=0, dtype=float).astype(X.dtype)
        A, self.n_components_ = X - self.mean_, self.n_components
        start = _orthonormal(rng.normal(size=(X.shape[1], self.n_components)).T)
        self.components_ = W = start.astype(X.dtype)
        if self.max_epochs:
            yield from self._round(A, W, self.max_epochs, rng)
        else:
            rounding = float(30 * np.finfo(X.dtype).eps * np.linalg.norm(X)) ** 2
            # In double precision, since what is left may be a tiny part of what there was.
            yield from self._until_settled(A.astype(float), start, rounding, rng)

    def _until_settled(
        self, A: np.ndarray, W: np.ndarray, rounding: float, rng: np.random.Generator
    ) -> Iterator[Report]:
        done, effort = 0, 1
        while done < len(W):
            epochs = effort * max(3, ROUND // len(A))
            for report in self._round(A, W[done:], epochs, rng, effort):
                self.components_[:] = W
                yield report
            W = _orthonormal(W)
            count = self._settle(A, W[done:])
            if np.vdot(A, A) <= rounding:
                break
            settled = W[done : done + count]
            A -= A @ settled.T @ settled
            done, effort = done + count, 1 if count else 2 * effort
        self.components_[:], self.converged_ = W, True

    def _settle(self, A: np.ndarray, U: np.ndarray) -> int:
        """How many neurons have settled. Oja's may be turned, to bring those first."""
        if self.rule == "sanger":
            return settled_neurons(A, U)
        ordered = principal_axes(A @ U.T, len(U))[1] @ U
        if (count := settled_neurons(A, ordered)) < len(U):
            U[:] = ordered
        return count

    def _round(
        self,
        A: np.ndarray,
        W: np.ndarray,
        epochs: int,
        rng: np.random.Generator,
        effort: int = 1,
    ) -> Iterator[Report]:
        """So many epochs with a falling step. More effort ends with a finer one."""
        first = self.learning_rate / (float(squared_lengths(A).max()) or 1)
        steps = shrinking(first, first / (30 * effort), len(A), epochs)
        for order in islice(presentation_orders(len(A), True, rng), epochs):
            yield {"loss": RULES[self.rule](A, order, W, next(steps))}

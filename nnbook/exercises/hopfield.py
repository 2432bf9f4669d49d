"""Checks for the exercises of chapter 8."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from nnbook.exercises.checker import Case, Checker, Rng, equals

check = Checker()


def _networks(rng: Rng) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Symmetric weights with a zero diagonal, and a state."""
    yield np.array([[0.0, 1], [1, 0]]), np.array([1.0, -1])
    yield np.array([[0.0, 1, 1], [1, 0, -1], [1, -1, 0]]), np.array([-1.0, 1, -1])
    yield np.zeros((2, 2)), np.array([1.0, -1])
    for n in (3, 4, 5, 5, 7, 7, 9, 12, 20, 30):
        # Eighths add up exactly, so that a tie is a tie in any order of summing.
        upper = np.triu(rng.integers(-2, 3, (n, n)), 1) / 8
        yield upper + upper.T, rng.choice([-1.0, 1.0], n)
    upper = np.triu(rng.normal(0, 0.01, (15, 15)), 1)
    yield upper + upper.T, rng.choice([-1, 1], 15)


def _chain(n: int) -> tuple[np.ndarray, np.ndarray]:
    """Each neuron follows the next, so a change travels back by one place a sweep."""
    upper = np.diag(np.arange(1.0, n), 1)
    return upper + upper.T, np.r_[-np.ones(n - 2), 1, 1]


@check.exercise
def hebb_weights(rng: Rng) -> Iterator[Case]:
    stacks = [np.array([[1.0, -1]]), np.array([[1.0, 1, -1], [1, -1, -1]])]
    stacks += [rng.choice([-1.0, 1.0], shape) for shape in [(2, 4), (4, 4), (5, 8)]]
    for X in [*stacks, rng.choice([-1, 1], (300, 3), p=[0.1, 0.9])]:
        N, n = X.shape
        agreements = (X[:, :, None] == X[:, None]).sum(axis=0)
        yield Case((X,), equals((2 * agreements - N) * (1 - np.eye(n)) / n))


@check.exercise
def energy(rng: Rng) -> Iterator[Case]:
    biases = np.random.default_rng(0)
    for W, x in _networks(rng):
        b = biases.normal(size=len(x)).round(1)
        pairs = sum(W[i, j] * x[i] * x[j] for i, j in combinations(range(len(x)), 2))
        yield Case((W, b, x), equals(round(-pairs - sum(b * x), 12)))


@check.exercise
def settle(rng: Rng) -> Iterator[Case]:
    for W, x in [*_networks(rng), _chain(6), _chain(110)]:
        end, turn = x.copy(), 0
        while len(unhappy := np.flatnonzero(end * (W @ end) < 0)):
            next_to_flip = min(unhappy[unhappy >= turn], default=unhappy[0])
            end[next_to_flip] *= -1
            turn = next_to_flip + 1
        yield Case((W, x), equals(end), may_change=(1,))


@check.exercise
def wilson_interval(rng: Rng) -> Iterator[Case]:
    counts = [(10, 20), (20, 20), (0, 5), (81, 100), (1, 1)]
    counts += [(int(rng.integers(T + 1)), T) for T in (3, 7, 30, 250, 10_000)]
    for successes, trials in counts:
        p, k = successes / trials, 1.96**2 / trials
        roots = np.roots([1 + k, -2 * p - k, p**2])
        # The tolerance admits the normal quantile itself, 1.95996.
        yield Case((successes, trials), equals(np.sort(roots), 1e-4))

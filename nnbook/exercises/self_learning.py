"""Checks for the exercises of chapter 3."""

from collections.abc import Iterator
from math import dist
from statistics import NormalDist

import numpy as np

from nnbook.exercises.checker import Case, Checker, Rng, each_equals, equals

check = Checker()

THREE_EXAMPLES = np.array([0.0, 1.0, 4.0])


def _normal(x: np.ndarray, mean: float, deviation: float) -> np.ndarray:
    return np.array(list(map(NormalDist(mean, deviation).pdf, x)))


def _samples(rng: Rng) -> list[np.ndarray]:
    """Unsorted samples around zero. The last is of whole numbers, with repeats."""
    return [*(rng.normal(0, 2, N) for N in (2, 3, 7, 50)), rng.integers(-3, 4, 12)]


@check.exercise
def parzen(rng: Rng) -> Iterator[Case]:
    x = np.array([0.0, 2.0, 4.5])
    tasks = [(x, e, h) for e in (np.zeros(1), THREE_EXAMPLES) for h in (1.0, 0.5)]
    for examples in _samples(rng):
        x = rng.normal(0, 2, rng.integers(1, 9)).astype(examples.dtype)
        tasks.append((x, examples, rng.uniform(0.3, 3)))
    for x, examples, h in tasks:
        windows = [_normal(x, example, h) for example in examples]
        yield Case((x, examples, h), equals(np.mean(windows, axis=0)))


@check.exercise
def find_peak(rng: Rng) -> Iterator[Case]:
    climbs = [(1.0, 1.0, 1), (1.0, 0.5, 1), (1.0, 1.0, 5), (3.5, 0.5, 30)]
    tasks = [(start, THREE_EXAMPLES, h, steps) for start, h, steps in climbs]
    for examples in _samples(rng):
        for steps in (2, 12):
            tasks.append((rng.normal(0, 2), examples, rng.uniform(0.5, 2), steps))
    # Between two examples 2h apart the top is flat, and the climb is very slow.
    tasks.append((0.5, np.array([-1.0, 1.0]), 1.0, 300))
    for start, examples, h, steps in tasks:
        z = start
        for _ in range(steps):
            z = np.average(examples, weights=_normal(examples, z, h))
        yield Case((start, examples, h, steps), equals(z))


@check.exercise
def em_round(rng: Rng) -> Iterator[Case]:
    starts = [([0.5, 0.5], [0, 4]), ([0.9, 0.1], [1, 3]), ([0.2, 0.3, 0.5], [1, 2, 5])]
    tasks = [(THREE_EXAMPLES, np.array(P), np.array(mu, float)) for P, mu in starts]
    for examples, K in zip(_samples(rng), (4, 3, 1, 5, 2), strict=True):
        tasks.append((examples, rng.dirichlet(np.full(K, 3)), rng.normal(0, 2, K)))
    for examples, P, mu in tasks:
        joint = [p * _normal(examples, m, 1) for p, m in zip(P, mu, strict=True)]
        shares = [part / sum(joint) for part in joint]
        after = [(r.mean(), np.average(examples, weights=r)) for r in shares]
        yield Case((examples, P, mu), each_equals(["P", "mu"], np.transpose(after)))


@check.exercise
def winner_takes_all(rng: Rng) -> Iterator[Case]:
    tasks = [(np.array([[1.0, 0.0]]), np.array([[0.0, 0.0], [5.0, 0.0]]), 0.5)]
    tasks += [(np.zeros((1, 2)), np.array([[2.0, 2.0], [3.0, 0.0]]), 0.5)]
    for N, K, n in [(2, 3, 2), (3, 3, 3), (5, 1, 2), (8, 2, 1), (20, 3, 2), (40, 5, 6)]:
        X, W = rng.normal(size=(N, n)), rng.normal(size=(K, n))
        tasks.append((X, W, rng.uniform(0.1, 0.9)))
    for X, W, gamma in tasks:
        after = W.copy()
        for x in X:
            _, k = min((dist(w, x), k) for k, w in enumerate(after))
            after[k] = (1 - gamma) * after[k] + gamma * x
        yield Case((X, W, gamma), equals(after), may_change=(1,))

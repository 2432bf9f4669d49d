"""Checks for the exercises of chapter 4."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import numpy as np

from nnbook.exercises.checker import (
    Case,
    Checker,
    Judge,
    Rng,
    each_equals,
    equals,
    numbers,
)
from nnbook.exercises.slopes import slopes

check = Checker()
Gradient = Callable[[np.ndarray], np.ndarray]


@check.exercise
def hidden_delta(rng: Rng) -> Iterator[Case]:
    def loss(W: np.ndarray, delta: np.ndarray, s: np.ndarray) -> float:
        """A loss of the layer's sums s, under which the next layer has these deltas."""
        return delta @ W @ (1 / (1 + np.exp(-s)))

    tasks = [(np.array([0.5, 0.5]), np.array([[2.0, -2.0]]), np.array([-0.125]))]
    for K, n in [(2, 3), (3, 3), (4, 1), (7, 5)]:
        o = rng.uniform(0.05, 0.95, n)
        tasks.append((o, rng.normal(size=(K, n)), rng.normal(size=K)))
    for o, W, delta in tasks:
        (expected,) = slopes(partial(loss, W, delta), np.log(o / (1 - o)))
        yield Case((o, W, delta), equals(expected))


@check.exercise
def two_layer_gradients(rng: Rng) -> Iterator[Case]:
    def loss(x: np.ndarray, y: np.ndarray, W1: np.ndarray, W2: np.ndarray) -> float:
        return np.sum((W2 @ np.tanh(W1 @ x) - y) ** 2) / 2

    tasks = [(np.array([2.0]), np.array([1.0]), np.array([[0.0]]), np.array([[3.0]]))]
    for n, hidden, K in [(1, 1, 1), (2, 3, 1), (3, 3, 3), (4, 2, 3), (5, 7, 2)]:
        x, y = rng.normal(size=n), rng.normal(size=K)
        tasks.append((x, y, rng.normal(size=(hidden, n)), rng.normal(size=(K, hidden))))
    for x, y, W1, W2 in tasks:
        gradients = slopes(partial(loss, x, y), W1, W2)
        yield Case((x, y, W1, W2), each_equals(["∂L/∂W1", "∂L/∂W2"], gradients))


def _random_slope(n: int, rng: Rng) -> Gradient:
    A, b = rng.normal(size=(n, n)), rng.normal(size=n)

    def bowl_gradient(w: np.ndarray) -> np.ndarray:
        return A.T @ np.tanh(A @ w - b)

    return bowl_gradient


@check.exercise
def momentum_path(rng: Rng) -> Iterator[Case]:
    def valley_gradient(w: np.ndarray) -> np.ndarray:
        return np.multiply(w, [1, 25])

    start = np.array([4.0, 1.0])
    tasks: list[tuple[Gradient, np.ndarray, float, int]]
    tasks = [(valley_gradient, start, 0.01, steps) for steps in (1, 2, 20)]
    for n, steps in [(1, 3), (3, 7), (6, 40)]:
        gamma = rng.uniform(0.01, 0.1)
        tasks.append((_random_slope(n, rng), rng.normal(size=n), gamma, steps))
    for gradient, start, gamma, steps in tasks:
        w = last = start
        for _ in range(steps):  # Polyak's form, which keeps no sum
            w, last = w - gamma * gradient(w) + 0.9 * (w - last), w
        yield Case((gradient, start, gamma, steps), equals(w))


def _admits(scores: np.ndarray, allowed: int) -> Judge:
    def judge(threshold: np.ndarray) -> str | None:
        if np.isnan(threshold):
            return "returned nan; expected a threshold."
        if (admitted := np.sum(scores > threshold)) != allowed:
            return f"returned {threshold}, which admits {admitted}; it should admit {allowed}."
        return None

    return numbers((), judge)


@check.exercise
def threshold_for(rng: Rng) -> Iterator[Case]:
    tasks = [(np.array([0.6, 0.9, 0.2, 0.4]), r) for r in (0.25, 0.0, 0.49, 0.5, 0.99)]
    for count, rate in [(1, 0.5), (10, 0.29), (37, 0.1), (200, 0.05), (100, 0.29)]:
        tasks.append((rng.random(count), rate))
    tasks.append((1e-9 * rng.random(20), 0.15))  # closer than any fixed offset
    for scores, rate in tasks:
        allowed = int(Fraction(str(rate)) * len(scores))
        yield Case((scores, rate), _admits(scores, allowed))

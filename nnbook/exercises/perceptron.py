"""Checks for the exercises of chapter 2."""

from collections.abc import Iterator

import numpy as np

from nnbook.exercises.checker import Case, Checker, Rng, equals

check = Checker()


def _tasks(rng: Rng) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    """Examples, labels ±1 and a number of epochs."""
    bits = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    AND, OR, XOR = np.array([[-1, -1, -1, 1], [-1, 1, 1, 1], [-1, 1, 1, -1]])
    yield from [(bits, AND, 1), (bits, OR, 3), (bits, AND, 10), (bits, XOR, 5)]
    for N, n, epochs in [(5, 1, 2), (4, 4, 3), (12, 2, 4), (6, 9, 2), (40, 3, 25)]:
        yield rng.normal(size=(N, n)), rng.permutation(np.resize([-1, 1], N)), epochs
    yield rng.integers(-2, 3, (15, 3)), rng.choice([-1, 1], 15), 6


def _mistakes(G: np.ndarray, y: np.ndarray, epochs: int) -> np.ndarray:
    """Each example's count of mistakes, from running sums that need no weights."""
    counts, sums = np.zeros(len(y)), np.zeros(len(y))
    for i in np.tile(np.arange(len(y)), epochs):
        if np.sign(sums[i]) != y[i]:
            counts[i] += 1
            sums += y[i] * G[i]
    return counts


@check.exercise
def train_perceptron(rng: Rng) -> Iterator[Case]:
    for X, y, epochs in _tasks(rng):
        pulls = y * _mistakes(X @ X.T + 1, y, epochs)
        yield Case((X, y, epochs), equals([*pulls @ X, pulls.sum()]))


@check.exercise
def mistake_counts(rng: Rng) -> Iterator[Case]:
    tasks = list(_tasks(rng))
    for degree in (1, 2):
        for X, y, epochs in tasks:
            G = (X @ X.T + 1) ** degree
            yield Case((G, y, epochs), equals(_mistakes(G, y, epochs)))


@check.exercise
def hinge_step(rng: Rng) -> Iterator[Case]:
    c, phi = np.array([0.5, -1.0]), np.array([2.0, 1.0])  # c·φ = 0
    yield Case((c, phi, 1, 0.1), equals([0.7, -0.9]))
    yield Case((c, phi, -1, 0.1), equals([0.3, -1.1]))
    yield Case((c, np.array([1.0, 0.0]), 1, 0.5), equals([1.0, -1.0]))
    yield Case((c, np.array([1.98, 0.0]), 1, 0.5), equals([1.49, -1.0]))
    yield Case((c, np.array([2.02, 0.0]), 1, 0.5), equals(c))
    yield Case((c, np.array([4.0, 0.0]), 1, 0.5), equals(c))
    yield Case((c, np.array([0.0, 3.0]), -1, 0.5), equals(c))
    yield Case((c, np.array([0.0, 3.0]), 1, 0.5), equals([0.5, 0.5]))
    # The loss has no slope at a margin of exactly 1, so no case lies there.
    for margin in (-3, -0.5, 0.4, 0.999, 1.001, 2.5):
        for y in (1, -1):
            c, phi = rng.normal(size=(2, rng.integers(1, 7)))
            c *= margin / (y * c @ phi)
            gamma = rng.uniform(0.05, 2)
            yield Case((c, phi, y, gamma), equals(c + (margin < 1) * gamma * y * phi))


def _probe_a_cubic(n: int, rng: Rng) -> Case:
    """On a cubic, the estimate exceeds the gradient by a² times each cube's factor."""
    A, cubes = rng.normal(size=(n, n)), rng.normal(size=n)

    def cubic(c: np.ndarray) -> float:
        return float(c @ A @ c + cubes @ np.power(c, 3))

    c, a = rng.normal(size=n), rng.uniform(0.05, 1)
    return Case((cubic, c, a), equals((A + A.T) @ c + cubes * (3 * c**2 + a**2)))


@check.exercise
def search_gradient(rng: Rng) -> Iterator[Case]:
    def sum_of_squares(c: np.ndarray) -> float:
        return float(np.dot(c, c))

    def sum_of_cubes(c: np.ndarray) -> float:
        return float(np.power(c, 3).sum())

    def product(c: np.ndarray) -> float:
        return float(np.prod(c))

    c = np.array([1.0, -2.0, 0.5])
    yield Case((sum_of_squares, c, 0.1), equals(2 * c))
    yield Case((sum_of_cubes, c, 0.5), equals(3 * c**2 + 0.5**2))
    yield Case((product, c, 1.0), equals(c.prod() / c))
    for n in (1, 2, 4, 9):
        yield _probe_a_cubic(n, rng)

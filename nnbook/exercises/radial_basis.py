"""Checks for the exercises of chapter 6."""

from collections.abc import Iterator
from functools import partial
from math import dist, exp

import numpy as np

from nnbook.exercises.checker import Case, Checker, Rng, equals
from nnbook.exercises.slopes import slopes

check = Checker()


def _bump(x: np.ndarray, c: np.ndarray, h: float) -> float:
    return exp(-((dist(x, c) / h) ** 2) / 2)


@check.exercise
def bumps(rng: Rng) -> Iterator[Case]:
    tasks = [(np.array([[3.0, 4.0]]), np.zeros((1, 2)), np.array([5.0]))]
    tasks += [(np.array([[0, 0], [1, 2]]), np.array([[1, 2]]), np.array([2.0]))]
    for N, M, n in [(2, 3, 2), (3, 3, 3), (4, 2, 1), (12, 5, 7)]:
        X, C = rng.normal(size=(N, n)), rng.normal(size=(M, n))
        tasks.append((X, C, rng.uniform(0.5, 3, M)))
    for X, C, h in tasks:
        Phi = [list(map(partial(_bump, x), C, h)) for x in X]
        yield Case((X, C, h), equals(Phi))


@check.exercise
def ridge_weights(rng: Rng) -> Iterator[Case]:
    yield Case((np.array([[2.0]]), np.array([5.0]), 1.0), equals([2]))
    yield Case((np.array([[1, 0], [0, 2]]), np.array([3, 9]), 0.5), equals([2, 4]))
    sizes = [(5, 2, 0.5), (2, 4, 0.1), (3, 3, 4.0), (30, 6, 0.01), (6, 20, 1e-3)]
    for N, M, ridge in sizes:
        Phi, y = rng.random((N, M)).round(2), rng.normal(size=N).round(2)
        dual = np.linalg.solve(Phi @ Phi.T + ridge * np.eye(N), y)
        yield Case((Phi, y, ridge), equals(dual @ Phi))


@check.exercise
def best_column(rng: Rng) -> Iterator[Case]:
    y = np.array([1.0, 0.0])
    yield Case((np.array([[0.0, 1.0], [1.0, 0.0]]), y), equals(1))
    yield Case((np.array([[1.0, 9.0], [0.0, 9.0]]), y), equals(0))
    yield Case((np.array([[1.0, -1.0], [1.0, 0.0]]), y), equals(1))
    for N, M in [(3, 1), *[(6, 4), (4, 4), (3, 7), (20, 9)] * 6]:
        Phi = rng.normal(rng.normal(size=M), size=(N, M)) * 10 ** rng.uniform(-1, 1, M)
        y = rng.normal(rng.normal(), size=N)
        errors = [np.linalg.lstsq(q[:, None], y)[1].item() for q in Phi.T]
        yield Case((Phi, y), equals(np.argmin(errors)))


@check.exercise
def centre_gradient(rng: Rng) -> Iterator[Case]:
    def loss(x: np.ndarray, y: float, h: float, w: float, c: np.ndarray) -> float:
        return (w * _bump(x, c, h) - y) ** 2 / 2

    tasks = [(np.ones(1), 0.0, np.zeros(1), 1.0, 1.0)]
    for n in (1, 2, 2, 3, 5, 8):
        x, c = rng.uniform(-0.7, 0.7, (2, n)).round(2)
        tasks.append((x, rng.normal(), c, rng.uniform(0.6, 2), rng.normal(0, 2)))
    for x, y, c, h, w in tasks:
        (expected,) = slopes(partial(loss, x, y, h, w), c)
        yield Case((x, y, c, h, w), equals(expected))

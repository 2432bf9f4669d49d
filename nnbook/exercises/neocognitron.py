"""Checks for the exercises of chapter 9."""

from collections.abc import Iterator

import numpy as np

from nnbook.exercises.checker import Case, Checker, Rng, equals

check = Checker()


def _unit(X: np.ndarray) -> np.ndarray:
    return X / np.linalg.norm(X, axis=-1, keepdims=True)


@check.exercise
def s_cell(rng: Rng) -> Iterator[Case]:
    c, w = np.full(4, 0.25), np.array([2.0, 2, 0, 0])
    inputs = np.array([[1, 1, 0, 0], [1, 0, 0, 1], [0.5, 0.4, 0.1, 0], [0, 0, 0, 0]])
    tasks = [(inputs[k], w, 5.0, c, r) for k, r in enumerate([4.0, 4.0, 1.5, 1.0])]
    for n in (1, 2, 3, 5, 9, 9, 25):
        x, w, c = rng.random((3, n))
        tasks.append((2 * x, 3 * w, rng.uniform(0.5, 2 * n), c, rng.uniform(0.5, 5)))
    for x, w, b, c, r in tasks:
        excitation, inhibition = w @ x, b * np.linalg.norm(np.sqrt(c) * x) / (1 + 1 / r)
        output = r * max(excitation - inhibition, 0) / (1 + inhibition)
        yield Case((x, w, b, c, r), equals(output))


@check.exercise
def add_if_silent(rng: Rng) -> Iterator[Case]:
    tasks = [(np.eye(2), 0.5), (np.array([[1, 0], [0.8, 0.6], [0.28, 0.96]]), 0.7)]
    tasks += [(np.array([[1, 0], [0, 1], [0.6, 0.8]]), 0.5)]
    sizes = [(1, 3, 0.5), (4, 4, 0.8), (12, 2, 0.97), (30, 4, 0.9), (60, 6, 0.8)]
    tasks += [(_unit(rng.random((N, n))), theta) for N, n, theta in sizes]
    for X, theta in tasks:
        # A row for each plane, with a 1 for each example that it won.
        won = np.eye(1, len(X))
        for i in range(1, len(X)):
            # The threshold competes as a plane that is yet to be made.
            winner = np.argmax([*_unit(won @ X) @ X[i], theta])
            if winner == len(won):
                won = np.vstack([won, np.zeros(len(X))])
            won[winner, i] = 1
        yield Case((X, theta), equals(won @ X))


@check.exercise
def best_mixture(rng: Rng) -> Iterator[Case]:
    tasks = [(0.6, 0.6, 0.0), (0.8, 0.7, 0.5), (0.9, 0.5, 0.8), (0.2, 0.7, 0.6)]
    for x, w1, w2 in _unit(rng.random((30, 3, 4)) ** 2):
        tasks.append((float(x @ w1), float(x @ w2), float(w1 @ w2)))
    share = np.linspace(0, 1, 5001)
    for a1, a2, rho in tasks:
        lengths = np.sqrt(1 - 2 * share * (1 - share) * (1 - rho))
        cosines = (share * a1 + (1 - share) * a2) / lengths
        yield Case((a1, a2, rho), equals(cosines.max()))

"""Checks for the exercises of chapter 5."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nnbook.exercises.checker import Case, Checker, Judge, Rng, equals

check = Checker()


def _up_to_sign(expected: np.ndarray) -> Judge:
    def judge(answer: Any) -> str | None:
        return equals(-expected, 1e-4)(answer) and equals(expected, 1e-4)(answer)

    return judge


def _axes(m: int, n: int, rng: Rng) -> np.ndarray:
    """m perpendicular rows of length 1, in n dimensions."""
    return np.linalg.qr(rng.normal(size=(n, m)))[0].T


@check.exercise
def reconstruct(rng: Rng) -> Iterator[Case]:
    mean, U = np.array([1.0, 1.0]), np.array([[0.6, 0.8]])
    yield Case((np.array([[6.0, 1.0]]), mean, U), equals([[2.8, 3.4]]))
    yield Case((np.array([[1, 1], [1, 6]]), mean, U), equals([[1.0, 1.0], [3.4, 4.2]]))
    for N, m, n in [(2, 1, 3), (3, 3, 3), (4, 2, 4), (3, 5, 12), (30, 3, 6)]:
        axes = _axes(n, n, rng)
        codes, mean = rng.normal(size=(N, n)), rng.normal(size=n)
        kept = mean + codes[:, :m] @ axes[:m]
        yield Case((mean + codes @ axes, mean, axes[:m]), equals(kept))


@check.exercise
def power_iteration(rng: Rng) -> Iterator[Case]:
    small = np.array([[7, 1], [3, -1], [5, 1], [5, -1]])
    tasks = [(small * 1.0, 100), (small[:, ::-1] * [1, -1], 100)]
    # `ratio` is λ₂/λ₁, and there are always steps enough to converge.
    for N, n, size, ratio, steps in [
        (6, 3, 1, 0.3, 30),
        (4, 4, 1, 0.5, 51),
        (5, 12, 1000, 0.5, 100),
        (30, 5, 0.001, 0.5, 100),
        (20, 4, 1, 0.97, 800),
    ]:
        centred = np.linalg.qr(np.c_[np.ones(N), rng.normal(size=(N, 3))])[0][:, 1:]
        A = centred * np.sqrt([1, ratio, ratio / 2]) @ _axes(3, n, rng)
        tasks.append((size * (A + rng.normal(size=n)), steps))
    for X, steps in tasks:
        first = np.linalg.eigh(np.cov(X.T))[1][:, -1]
        yield Case((X, steps), _up_to_sign(first))


@check.exercise
def oja_step(rng: Rng) -> Iterator[Case]:
    yield Case((np.array([1.0, 0.0]), np.array([2.0, 1.0]), 0.1), equals([1, 0.2]))
    for n in (1, 2, 3, 5, 8, 20):
        (w, a), gamma = rng.normal(size=(2, n)), rng.uniform(0.01, 0.3)
        change = (np.eye(n) - np.outer(w, w)) @ np.outer(a, a) @ w
        yield Case((w, a, gamma), equals(w + gamma * change))


@check.exercise
def fill_in(rng: Rng) -> Iterator[Case]:
    x, known = np.array([4.0, 99.0]), np.array([True, False])
    yield Case((x, known, np.ones(2), np.array([[0.6, 0.8]])), equals([4, 5]))
    for m, seen, n, rubbish in [
        (1, 2, 3, 9),
        (2, 2, 5, 0),
        (2, 6, 6, 0),
        (4, 8, 12, -99),
        (3, 7, 20, np.nan),
    ]:
        U, mean = _axes(m, n, rng), rng.normal(size=n)
        known = rng.permutation(n) < seen
        x = np.where(known, rng.normal(size=n), rubbish)
        # The normal equations: what is left over is perpendicular to each cut-down row.
        cut = U[:, known]
        z = np.linalg.solve(cut @ cut.T, cut @ (x - mean)[known])
        yield Case((x, known, mean, U), equals(mean + z @ U))

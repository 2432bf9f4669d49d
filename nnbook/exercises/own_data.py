"""Checks for the exercises of chapter 12."""

from collections.abc import Iterator
from statistics import median

import numpy as np

from nnbook.exercises.checker import Case, Checker, Judge, Rng, equals, numbers
from nnbook.exercises.messages import brief

check = Checker()


@check.exercise
def balanced_accuracy(rng: Rng) -> Iterator[Case]:
    words = [("ab", "ab"), ("aaab", "aaaa"), ("aaaabbc", "aabbbcc")]
    # A class that is only ever an answer has no recall.
    words += [("aabb", "acbb"), ("aaa", "aab")]
    tasks = [(np.array(list(y)), np.array(list(answers))) for y, answers in words]
    for labels in ([0, 1], [-1, 1], [3, 10, 200], ["cat", "cow", "dog", "doe", "emu"]):
        y = rng.choice(labels, 40, p=rng.dirichlet(np.full(len(labels), 2)))
        tasks.append((y, np.where(rng.random(40) < 0.5, y, rng.choice(labels, 40))))
    for y, answers in tasks:
        # Plain accuracy, with the rows weighted so that every class weighs the same.
        weights = 1 / (y[:, None] == y).sum(axis=1)
        yield Case((y, answers), equals(np.average(y == answers, weights=weights)))


@check.exercise
def fill_gaps(rng: Rng) -> Iterator[Case]:
    train = np.array([[1, 10], [2, np.nan], [9, 30]])
    yield Case((train, np.array([[5.0, 5.0]])), equals([[5, 5]]))
    new = np.array([[np.nan, 0], [100, np.nan]])
    yield Case((train, new), equals([[2, 0], [100, 20]]))
    yield Case((train, np.full((1, 2), np.nan)), equals([[2, 20]]))
    for N, rows, n in [(4, 3, 1), (4, 4, 4), (7, 2, 5), (30, 12, 3)]:
        train, new = rng.normal(size=(N, n)) ** 3, rng.normal(size=(rows, n))
        train[1:][rng.random((N - 1, n)) < 0.3] = np.nan  # no column is left empty
        new[rng.random(new.shape) < 0.5] = np.nan
        expected = new.copy()
        for i, j in np.argwhere(np.isnan(new)):
            expected[i, j] = median(v for v in train[:, j] if not np.isnan(v))
        yield Case((train, new), equals(expected))


def _keeps_together(groups: np.ndarray, k: int) -> Judge:
    def judge(folds: np.ndarray) -> str | None:
        if set(folds) != set(range(k)):
            return (
                f"used the folds {brief(np.unique(folds))}; "
                f"expected each of 0 to {k - 1}, and no other."
            )
        split = (g for g in groups if np.ptp(folds[groups == g]))
        return next((f"put group '{g}' into more than one fold." for g in split), None)

    return numbers(groups.shape, judge)


@check.exercise
def group_folds(rng: Rng) -> Iterator[Case]:
    words = [("ab", 2), ("aabbcc", 3), ("abcadbdeea", 2), ("aaaaaaabc", 3)]
    tasks = [(np.array(list(letters)), k) for letters, k in words]
    for sources, k in [(4, 4), (5, 4), (6, 5), (9, 2), (25, 10)]:
        # Numbers that all leave the same remainder, and groups of very unequal sizes.
        writers = k * rng.choice(100, sources, replace=False)
        groups = rng.permutation(writers.repeat(rng.geometric(0.3, sources)))
        tasks += [(groups, k), (np.array([f"writer {g}" for g in groups]), k)]
    for groups, k in tasks:
        yield Case((groups, k), _keeps_together(groups, k))

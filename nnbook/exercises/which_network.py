"""Checks for the exercises of chapter 11."""

from collections.abc import Iterator

import numpy as np

from nnbook.exercises.checker import Case, Checker, Rng, each_equals, equals

check = Checker()


def _as_uneven(a: int, b: int) -> float:
    """The chance that a + b tosses of a fair coin split as unevenly as a to b."""
    chances = np.ones(1)
    for _ in range(a + b):
        chances = np.convolve(chances, [0.5, 0.5])
    leads = np.arange(-(a + b), a + b + 1, 2)
    return chances[np.abs(leads) >= abs(a - b)].sum()


@check.exercise
def sign_test(rng: Rng) -> Iterator[Case]:
    # The examples on which only the first is right, only the second, both and neither.
    tables = [[3, 0, 1, 1], [1, 5, 4, 2], [2, 2, 0, 0], [0, 0, 2, 1], [20, 9, 100, 30]]
    tables += rng.integers(0, 15, (6, 4)).tolist()
    # 2^(a + b) is too large for NumPy's integers from 63, and for a float from 1024.
    tables += [[45, 30, 100, 25], [12, 55, 100, 33], [560, 640, 8500, 300]]
    outcomes = np.array([[True, False], [False, True], [True, True], [False, False]])
    for counts in tables:
        first, second = rng.permutation(outcomes.repeat(counts, axis=0)).T
        yield Case((first, second), equals(_as_uneven(*counts[:2])))


@check.exercise
def undominated(rng: Rng) -> Iterator[Case]:
    tables = [
        ([1, 2], [1, 2]),
        ([1, 2, 3], [9, 1, 5]),
        ([1, 1], [4, 3]),
        ([2, 1], [3, 3]),
        ([2, 2], [3, 3]),
        ([2, 2, 1, 5], [3, 4, 4, 1]),
        ([7], [7]),
    ]
    tasks = [np.array(table) for table in tables]
    for count in (5, 8, 12, 40):
        errors = rng.integers(0, 6, count)  # few values, and so many ties
        tasks.append(np.array([errors, 6 - errors + rng.integers(0, 3, count)]))
        tasks.append(rng.random((2, count)))
    for errors, seconds in tasks:
        models = list(zip(errors, seconds, strict=True))
        front: list[tuple[float, float]] = []
        for model in sorted(models):  # each must be faster than all before it
            if not front or model[1] < front[-1][1]:
                front.append(model)
        expected = [k for k, model in enumerate(models) if model in front]
        yield Case((errors, seconds), equals(expected))


@check.exercise
def door_errors(rng: Rng) -> Iterator[Case]:
    names = ["false accepts", "false rejects", "mix-ups"]
    for answers, truth, rates in [
        (["Ann", None], ["Ann", None], (0, 0, 0)),
        (["Ann", None, "Ann", None], ["Ann", "Ann", None, None], (1 / 2, 1 / 2, 0)),
        (
            ["Bob", "Ann", None, "Bob", "Bob"],
            ["Ann", "Ann", "Bob", "Bob", None],
            (1, 1 / 4, 1 / 4),
        ),
    ]:
        yield Case((answers, truth), each_equals(names, rates))
    # Pairs of an answer and the truth, by number. Person 0 is a stranger.
    visits = np.array([[1, 0], [0, 0], [0, 2], [3, 1], [1, 1], [2, 2]])
    for counts in rng.integers(1, 9, (6, len(visits))):
        admitted, _, refused, mixed_up, *_ = counts
        strangers, members = counts[:2].sum(), counts[2:].sum()
        rates = (admitted / strangers, refused / members, mixed_up / members)
        answers, truth = (
            [f"P{person}" if person else None for person in column]
            for column in rng.permutation(visits.repeat(counts, axis=0)).T
        )
        yield Case((answers, truth), each_equals(names, rates))

"""Right answers pass, however they are written; stubs and typical mistakes do not."""

from functools import partial

import numpy as np
import pytest

from tests.exercises import other_solutions
from tests.exercises.mistakes import MISTAKES
from tests.exercises.printed import EXERCISES, each_exercise, run

OTHER_SOLUTIONS = {
    title: title.partition("__")[0]
    for title in vars(other_solutions)
    if title.partition("__")[0] in EXERCISES
}


def verdict_on(name, function):
    attempt = partial(function)
    attempt.__name__ = name
    return EXERCISES[name].check(attempt)


@each_exercise
def test_the_exercise_has_wrong_and_right_answers_to_try(name):
    assert len(MISTAKES[name]) >= 3
    assert list(OTHER_SOLUTIONS.values()).count(name) >= 2


@each_exercise
@pytest.mark.filterwarnings("error")
def test_the_solution_passes(name):
    verdict = run(name, EXERCISES[name].solution)
    assert verdict.status == "passed", verdict


@pytest.mark.parametrize("title", OTHER_SOLUTIONS)
def test_another_right_answer_passes(title):
    verdict = verdict_on(OTHER_SOLUTIONS[title], getattr(other_solutions, title))
    assert verdict.status == "passed", verdict


@each_exercise
def test_the_stub_is_not_attempted(name):
    verdict = run(name, EXERCISES[name].stub)
    assert not verdict
    assert "not attempted yet" in verdict.message


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [(name, *edit) for name, edits in MISTAKES.items() for edit in edits],
)
def test_a_typical_mistake_fails(name, old, new):
    verdict = run(name, EXERCISES[name].solution.replace(old, new))
    assert verdict.status == "failed"
    assert "led to" not in verdict.message  # wrong, not merely broken


@each_exercise
@pytest.mark.parametrize(
    "answer",
    [[[1, [2]], [3]], np.zeros((7, 7, 7)), [], "1", {0: 1}, iter([]), [None] * 7, len],
    ids=["ragged", "cube", "empty", "text", "dict", "iterator", "nones", "function"],
)
def test_an_answer_of_the_wrong_form_is_told_the_right_one(name, answer):
    fault = verdict_on(name, lambda *_: answer).message.splitlines()[-1]
    expected = fault.partition("; expected ")[2]
    assert any(
        form in expected for form in ("shape (", "a Neuron", "a ThresholdNetwork")
    )


@each_exercise
def test_the_cases_are_the_same_every_time(name):
    cases = EXERCISES[name].check.exercises[name]
    for first, second in zip(cases(), cases(), strict=True):
        for a, b in zip(first.arguments, second.arguments, strict=True):
            if not callable(a):
                np.testing.assert_equal(a, b)

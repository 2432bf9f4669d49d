import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from nnbook.exercises.checker import Case, Checker, each_equals, equals

check = Checker()


@check.exercise
def double(rng):
    for values in ([0, 0], [1, 2], [3, 4]):
        yield Case((np.array(values),), equals(2 * np.array(values)))


def verdict(function):
    function.__name__ = "double"
    return check(function)


def test_a_right_answer_passes():
    assert repr(verdict(lambda x: list(2 * x))) == "✓ double: all 3 cases pass."


@pytest.mark.parametrize(
    ("attempt", "report"),
    [
        (lambda x: 3 * x, "double([1, 2])\n  returned [3., 6.]; expected [2., 4.]"),
        (lambda x: np.multiply(x, 3, out=x), "double([1, 2])"),
        (lambda x: None, "`return` missing"),
        (lambda x: 0, "of shape (); expected shape (2,)"),
        (lambda x: np.ones((9, 8)), "(9 × 8 values)"),
        (lambda x: [x, 1], "unequal shapes; expected shape (2,)"),
        (lambda x: (2 * x).astype(str), "not numeric"),
        (lambda x: 2 * x + 1j, "expected real numbers"),
        (lambda x: [10**400, 0], "too large"),
        (lambda x: 10**5000, "expected shape (2,)"),
        (lambda x: np.multiply(x, 2, out=x), "changed its argument `x` to [2, 4]"),
        (lambda: 0, "TypeError"),
        (lambda x: x * np.nan, "nan"),
        (lambda x: x[5], "IndexError"),
    ],
)
def test_the_first_failing_input_is_reported(attempt, report):
    result = verdict(attempt)
    assert not result
    assert report in result.message


def test_a_renamed_function_is_told_the_names():
    with pytest.raises(ValueError, match="This chapter has double"):
        check(len)


def verdict_on_one(case, attempt):
    checker = Checker()
    checker.exercises[attempt.__name__] = lambda: [case]
    return checker(attempt)


@pytest.mark.parametrize(
    ("argument", "change"),
    [
        (np.array([np.nan, 1]), lambda x: np.nan_to_num(x, copy=False)),
        (np.array(["b", "a"]), lambda x: x.sort()),
        (np.ones(2), lambda x: x.resize((1, 2), refcheck=False)),
        ([(3, 1), (2, 2)], lambda x: x.reverse()),
        (["Ann", None], lambda x: x.pop()),
    ],
)
def test_only_an_argument_that_may_change_may_change(argument, change):
    def attempt(first, second):
        change(second)
        return 0

    case = Case((1, argument), equals(0))
    assert verdict_on_one(case, lambda first, second: 0)
    assert verdict_on_one(case._replace(may_change=(1,)), attempt)
    assert "`second`" in verdict_on_one(case._replace(may_change=(0,)), attempt).message


def test_a_fault_in_a_judge_is_not_blamed_on_the_reader():
    with pytest.raises(RuntimeError, match="not in your code"):
        verdict_on_one(Case((), lambda answer: 1 / 0), lambda: 1)


def test_zero_is_not_a_small_probability():
    assert equals(1e-8)(0) == "returned 0; expected 1e-08"
    assert equals([1e-8, 1])([0, 1]) is None


def test_a_difference_that_would_not_show_is_pointed_out():
    assert equals(np.ones((9, 9)))(1 + np.diag(np.arange(9) == 4)) == (
        "returned 2 at [4, 4]; expected 1"
    )
    assert equals([1, 2])([1, 2.00001]) == "returned 2.00001 at [1]; expected 2"


def test_several_results_are_told_their_shapes():
    judge = each_equals(["a", "b"], [np.ones(2), np.ones((2, 3))])
    assert judge(np.array(1)).endswith("a of shape (2,) and b of shape (2, 3).")
    assert (
        judge(([1, 1], [1])) == "b: returned [1], of shape (1,); expected shape (2, 3)."
    )


def test_code_without_a_source_still_gives_the_line_number():
    names = {}
    exec("def double(x):\n    x = 2 * x\n    return x[5]", names)
    assert check(names["double"]).message.endswith("in double, line 3")


def test_a_notebook_shows_the_readers_line_and_not_numpys():
    cells = [
        "import numpy as np\nfrom nnbook.exercises.radial_basis import check",
        "def solve(A, b):\n    return np.linalg.solve(0 * A, b)",
        "def ridge_weights(Phi, y, ridge):\n    return solve(Phi, y)\ncheck(ridge_weights)",
        "def bumps(X, C, h):\n\n    return [x[7] for x in X]\ncheck(bumps)",
    ]
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, cells))
    )
    NotebookClient(notebook, timeout=120).execute()
    deep, shallow = (cell.outputs[0].data["text/plain"] for cell in notebook.cells[2:])
    assert "LinAlgError" in deep
    assert deep.endswith("in solve, line 2: return np.linalg.solve(0 * A, b)")
    assert shallow.endswith("in bumps, line 3: return [x[7] for x in X]")

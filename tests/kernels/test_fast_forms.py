"""Each primitive equals its fast form, and each compiled loop the loop as it is printed."""

import copy
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import nnbook
from nnbook._kernels import FAST_FORMS, LOOPS, UPDATES, fast
from nnbook.core.vectors import directions
from nnbook.models.perceptron.losses import logistic_loss, logistic_slope
from nnbook.models.perceptron.rules import gradient_rule, search_rule

PACKAGE = Path(nnbook.__file__).parent
RULES = {
    "gradient_rule.<locals>.epoch": gradient_rule(logistic_loss, logistic_slope),
    "search_rule.<locals>.epoch": search_rule(logistic_loss),
}
for file in [*PACKAGE.glob("core/*.py"), *PACKAGE.glob("models/*/[a-z]*.py")]:
    parts = file.relative_to(PACKAGE.parent).with_suffix("").parts
    RULES |= vars(import_module(".".join(parts)))
PRIMITIVES = {name for names in FAST_FORMS.values() for name in names}
IN_TEST_WINDOWS = {*FAST_FORMS["windows"], *FAST_FORMS["pooling"]}


def arguments(rng, real):
    """Something to call each rule with."""

    def normal(*shape):
        return rng.normal(size=shape).astype(real)

    def signs(*shape):
        return np.sign(normal(*shape))

    X, W, w, x = normal(30, 5), normal(3, 5) / 3, normal(5), normal(5)
    order, y, gamma = rng.permutation(30), rng.integers(3, size=30), rng.random(30) / 50
    alpha, S, state = normal(30, 3), np.cov(normal(600, 700)), signs(30)
    links, patterns = normal(30, 30), signs(4, 30)
    units = directions(np.abs(X))
    cells = np.r_[units[:2], np.zeros((9, 5), real)], np.r_[0, 1, [-1] * 9]
    D = np.linalg.norm(X[:, None] - X, axis=2)
    update = w, x, normal(5), normal(5) ** 2, 0.1, 3
    return {
        "dot": (w, x),
        "add_to": (w, 0.3, x),
        "move_towards": (w, 0.3, x),
        "squared_distance": (w, x),
        "squared_distances": (X + 50, W + 50),
        "leading_eigenvectors": (S, 4),
        "solve_positive": (S + np.eye(600), S[:, :2].copy()),
        "mean_and_variance": (X + 1000,),
        "exceptions": (np.where(X > 1, X, 7),),
        "write_rescaled": (np.ones((30, 6), real), X, w, x),
        "read_moved": (normal(3, 6, 7), rng.normal(size=(3, 2, 6, 7)), 2.0),
        "compete": (*cells, units, y, 0.8, 0.2),
        "pupil": (rng.random(9), rng.random(9) < 0.3, 0.5, 0.2),
        "perceptron_epoch": (X, state, order, w, 1.0),
        "multiclass_epoch": (X, y, order, W, 1.0),
        "count_mistakes": (alpha, W),
        "rewound": (W, X, order, alpha, gamma),
        "average_in": (normal(3, 5), 4, W, X, order, alpha),
        "gradient_rule.<locals>.epoch": (X, signs(30, 3), order, W, gamma),
        "search_rule.<locals>.epoch": (X, signs(30, 3), order, W, gamma, gamma + 0.1),
        "learn_series": (w, X, 2),
        "winner": (W, x, np.array([1.0, 3, 2])),
        "competitive_epoch": (X, order, W, gamma, np.ones(3), True),
        "kohonen_epoch": (X, order, W, gamma, np.c_[[0.0, 1, 2]], 50 * gamma),
        "leaders": (X, order, 2.5),
        "oja_epoch": (X, order, W, gamma),
        "sanger_epoch": (X, order, W, gamma),
        "multiply_out": (normal(19, 4), 3, 3),
        "triangle_sums": (rng.random(30), D.astype(float), 4),
        "storkey": (patterns,),
        "flip": (links, state, state @ links, 3),
        "asynchronous_sweep": (links, state, state @ links, order),
        "synchronous_sweep": (links, state, state @ links),
        "dense_sweep": (
            *(patterns.T.copy(), state, patterns @ state, order),
            *(np.r_[0:31, -30:0] ** 3.0, False),
        ),
    } | dict.fromkeys(UPDATES, update)


def effects(rule, given):
    """What a call returns, and what it leaves in its arguments."""
    given = copy.deepcopy(given)
    result = rule(*given)
    if rule.__name__ == "solve_positive":  # which may overwrite its matrix
        return [result]
    if rule.__name__ == "leading_eigenvectors":  # whose signs are arbitrary
        return [result[0], np.abs(result[1])]
    returned = result if isinstance(result, tuple) else [result]
    return [*given, *(value for value in returned if value is not None)]


@pytest.mark.parametrize("real", [np.float64, np.float32])
@pytest.mark.parametrize(
    "name", sorted((PRIMITIVES - IN_TEST_WINDOWS) | LOOPS | UPDATES)
)
def test_the_fast_rule_does_what_the_plain_one_does(name, real):
    double = real is np.float64 and name != "storkey"  # which always works in float32
    rule, tolerance = RULES[name], 1e-9 if double else 2e-4
    assert getattr(fast(rule), "__code__", None) is not rule.__code__ or name in LOOPS
    assert hasattr(fast(rule), "py_func") or name not in LOOPS
    for seed in range(3):
        given = arguments(np.random.default_rng(seed), real)[name]
        plain, quick = effects(rule, given), effects(fast(rule), given)
        for pair in zip(
            plain[: len(given) if name in UPDATES else None], quick, strict=True
        ):
            np.testing.assert_allclose(*pair, tolerance, tolerance)

"""What must not matter to a model that rescales: units, origins, dead columns, precision."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import is_classifier, is_regressor
from sklearn.metrics import rand_score

import nnbook
from tests.test_contract import FOR_TABLES, MODELS, each, fresh

CODERS = [model for model in MODELS if type(model).__module__.count("eigenfaces")]
RESCALING = [model for model in MODELS if model in FOR_TABLES and model not in CODERS]
SEEDS = st.integers(0, 10_000)
few = settings(max_examples=4)


def table(seed):
    """Three groups, in two measurements, a skewed amount and a rare flag."""
    rng = np.random.default_rng(seed)
    y = np.arange(150) % 3
    measured = rng.normal(9 * np.eye(3)[y, :2])
    X = np.c_[measured, rng.lognormal(0, 0.5, 150), rng.permutation(150) < 15]
    return X, y, rng


def answers(model, X, y):
    """What the model says of the last third, after learning from the rest."""
    model = fresh(model)
    if is_classifier(model) or is_regressor(model):
        model.set_params(**({"max_epochs": 30} if hasattr(model, "max_epochs") else {}))
    model.fit(X[:100], y[:100])
    if hasattr(model, "density"):  # up to the factor that a change of units brings
        return (p := model.density(X[100:]).astype(float)) / p.max()
    return model.predict(X[100:])


def assert_alike(first, second, tolerance):
    if first.dtype.kind == "i":  # groups may be numbered in another order
        assert rand_score(first, second) >= 1 - tolerance
    else:
        assert np.abs(first - second).mean() <= tolerance


@each(RESCALING)
@few
@given(seed=SEEDS)
def test_a_columns_unit_and_origin_do_not_matter(model, seed):
    X, y, rng = table(seed)
    units = 10 ** rng.uniform(-8, 8, 4)
    other = (X + rng.normal(0, 1000, 4)) * units
    assert_alike(answers(model, X, y), answers(model, other, y), 1e-3)


@each(RESCALING)
@few
@given(seed=SEEDS, value=st.sampled_from([0, 0.3, -7e9, 1e-12]))
def test_a_column_that_is_constant_but_for_rounding_does_not_matter(model, seed, value):
    X, y, rng = table(seed)
    dead = value * (1 + np.finfo(float).eps * rng.integers(-2, 3, len(X)))
    exact, rounded = (answers(model, np.c_[X, x], y) for x in (0 * dead + value, dead))
    assert_alike(exact, rounded, 1e-6)
    # One more input draws other initial weights, so this is as close as two seeds are.
    assert_alike(answers(model, X, y), exact, 0.08)


@each([model for model in RESCALING if hasattr(model, "rescale")])
def test_a_column_that_never_varied_has_no_say_when_it_does(model):
    X, y, _ = table(0)
    later = 1e6 * (np.arange(len(X)) >= 100)
    quiet, loud = (answers(model, np.c_[X, x], y) for x in (0 * later, later))
    assert np.array_equal(quiet, loud)


@each(RESCALING)
@few
@given(seed=SEEDS)
def test_single_precision_does_not_matter(model, seed):
    X, y, _ = table(seed)
    single = (X * [1e5, 1e-4, 1, 1] + [0, 0, 500, 0]).astype(np.float32)
    assert_alike(
        answers(model, single, y), answers(model, single.astype(float), y), 0.02
    )


@each([nnbook.MLPClassifier(), nnbook.MLPRegressor(), nnbook.Adaline()])
def test_units_do_not_move_the_stopping_test(model):
    X, y, _ = table(1)
    y = 1e-6 * y + 5 if is_regressor(model) else y
    epochs = {fresh(model).fit(X * unit, y).n_epochs_ for unit in (2**-30, 1, 2**30)}
    assert len(epochs) == 1


@each(CODERS)
@few
@given(seed=SEEDS)
def test_a_coder_ignores_a_common_unit_and_the_precision(model, seed):
    X, _, _ = table(seed)

    def rebuilt(X):
        fitted = fresh(model).fit(X)
        return getattr(fitted, "reconstruct", fitted.transform)(X)

    other = rebuilt(np.float32(1e4 * (X + 50))) / 1e4 - 50
    assert other == pytest.approx(rebuilt(X), abs=0.15)

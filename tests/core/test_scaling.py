import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnbook import Adaline, MLPClassifier, Perceptron, RBFClassifier
from nnbook.core.scaling import column_units, exceptions, mean_and_variance

CLASSIFIERS = [Perceptron, Adaline, MLPClassifier, RBFClassifier]


def units(X):
    return column_units(X, *mean_and_variance(X))


@given(st.integers(0, 10_000))
def test_the_majority_value_is_found_in_any_order(seed):
    rng = np.random.default_rng(seed)
    X = np.where(rng.random((41, 1)) < 0.45, rng.integers(3, size=(41, 1)), 7.0)
    values, counts = np.unique(X, return_counts=True)
    usual, count = exceptions(X)
    if counts.max() > 20:
        assert (usual[0], count[0]) == (values[counts.argmax()], 41 - counts.max())
    assert count[0] == np.count_nonzero(usual[0] != X)


def test_a_columns_unit_depends_on_no_other_column():
    rng = np.random.default_rng(0)
    X = np.c_[rng.integers(0, 256, (90, 200)), rng.random(90) < 0.1].astype(float)
    np.testing.assert_allclose(units(X), [units(x[:, None].copy())[0] for x in X.T])
    np.testing.assert_allclose(units(X)[:200], X.std(axis=0)[:200])


def test_rare_exceptions_stay_moderate_and_a_rare_flag_stays_visible():
    X = np.zeros((10_000, 3))
    X[:4, 0], X[:4, 1], X[0, 2] = 1, [0.2, 0.5, 0.9, 1], 1
    flag, graded, single = 1 / units(X)
    assert flag == pytest.approx(6, rel=0.01)
    assert single < 1 < graded < 2


@pytest.mark.parametrize("kind", CLASSIFIERS)
@pytest.mark.parametrize("share", [0.04, 0.5])
def test_a_flag_is_seen_among_many_columns_of_one_range(kind, share):
    rng = np.random.default_rng(1)
    flag = rng.random(900) < share
    X = np.c_[flag / 100, rng.integers(0, 256, (900, 64))]
    found = kind(random_state=0).fit(X[:600], flag[:600]).predict(X[600:])
    assert found[flag[600:]].mean() > 0.8
    assert found[~flag[600:]].mean() < 0.03


def test_small_steps_far_from_zero_count_unless_the_type_cannot_hold_them():
    seconds = 1.7e9 + np.arange(60.0)[:, None]
    model = Perceptron(random_state=0).fit(seconds, np.arange(60) > 20)
    assert model.score(seconds, np.arange(60) > 20) > 0.95
    with pytest.raises(ValueError, match=r"Column 0 .* float32 cannot hold"):
        model.predict(seconds.astype(np.float32))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_total_of_shares_counts_as_constant(dtype):
    shares = np.random.default_rng(0).dirichlet(np.ones(12), 200).astype(dtype)
    total = shares.sum(axis=1, keepdims=True)
    assert np.ptp(total) > 0
    assert np.isinf(units(total))

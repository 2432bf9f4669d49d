import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from nnbook._kernels.blocks import in_blocks
from nnbook.core.activations import relu, sigmoid, sign, step
from nnbook.core.distances import first_distinct, nearest
from nnbook.core.memory import require_memory
from nnbook.core.scaling import mean_and_variance
from nnbook.core.vectors import squared_distances
from nnbook.models.perceptron.losses import LOSSES


def test_the_border_belongs_to_the_firing_side():
    assert step([-1e-9, 0, 2]).tolist() == [0, 1, 1]
    assert sign([-1e-9, 0, 2]).tolist() == [-1, 1, 1]


@pytest.mark.filterwarnings("error")
def test_nothing_overflows():
    assert sigmoid([-1e4, 0, 1e4]).tolist() == [0, 0.5, 1]
    assert LOSSES["logistic"].value(1, -1e4) == 1e4
    assert LOSSES["logistic"].slope(1, -1e4) == -1


@pytest.mark.parametrize("name", [name for name in LOSSES if LOSSES[name].slope])
@given(y=st.sampled_from([-1, 1]), s=st.floats(-5, 5).filter(lambda s: abs(s) > 1e-3))
def test_slopes_match_finite_differences(name, y, s):
    value, slope, _ = LOSSES[name]
    assert slope(y, s) == pytest.approx(
        (value(y, s + 1e-6) - value(y, s - 1e-6)) / 2e-6, abs=1e-6
    )


def test_statistics_and_distances_survive_a_large_offset():
    X = np.random.default_rng(0).normal(1e8, 1, (50, 3))
    mean, variance = mean_and_variance(X)
    np.testing.assert_allclose(mean, X.mean(axis=0))
    np.testing.assert_allclose(variance, X.var(axis=0), rtol=1e-6)
    np.testing.assert_allclose(
        squared_distances(X, X[:7]), cdist(X, X[:7]) ** 2, atol=1e-6
    )


@given(st.integers(1, 1500), st.integers(1, 40), st.integers(1, 700))
def test_the_first_different_rows_come_in_the_given_order(N, values, most):
    rng = np.random.default_rng(N)
    X, order = rng.integers(0, values, (2, N)).T.astype(float), rng.permutation(N)
    expected = list(dict.fromkeys(map(tuple, X[order])))[:most]
    assert np.array_equal(first_distinct(X, order, most), expected)


def test_a_rectifier_keeps_float32_and_nan():
    outputs = relu(np.float32([-np.inf, -1, 2, np.inf, np.nan]))
    np.testing.assert_array_equal(
        outputs, np.float32([0, 0, 2, np.inf, np.nan]), strict=True
    )


def test_blocks_cover_every_row_once():
    X, sizes = np.arange(1000.0), []

    def double(block):
        sizes.append(len(block))
        return 2 * block

    assert np.array_equal(in_blocks(double, X, width=10**6), 2 * X)
    assert max(sizes) < 1000


def test_an_impossible_allocation_is_refused_with_its_size():
    with pytest.raises(MemoryError, match=r"The table needs 8,000,000\.0 GB.*Use less"):
        require_memory(10**15, "The table", "Use less.")


@pytest.mark.parametrize("offset", [0, 1e6])
def test_the_nearest_row_is_found_far_from_the_origin(offset):
    X = (np.random.default_rng(0).normal(size=(500, 6)) + offset).astype(np.float32)
    exact = ((X[:, None] - X[:20]) ** 2).sum(axis=2)
    assert np.allclose(exact[np.arange(500), nearest(X, X[:20])], exact.min(axis=1))

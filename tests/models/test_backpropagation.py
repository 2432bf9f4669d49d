import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from nnbook import MLPClassifier, MLPRegressor, data
from nnbook.core.activations import ACTIVATIONS
from nnbook.core.optimizers import OPTIMIZERS, adam
from nnbook.models.backpropagation import (
    Dense,
    cross_entropy,
    squared_error,
)
from tests.models.gradients import check_gradients


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("objective", [squared_error, cross_entropy])
@given(seed=st.integers(0, 10_000))
def test_gradients_match_finite_differences(activation, objective, seed):
    rng = np.random.default_rng(seed)
    layers = [
        Dense(rng.normal(size=shape), rng.normal(size=shape[0]), activation)
        for shape in [(4, 2), (3, 4), (3, 3)]
    ]
    check_gradients(layers, rng, objective)


def test_adam_equals_the_papers_algorithm():
    gradients = np.random.default_rng(0).normal(size=(30, 4))
    w, m, v = np.zeros((3, 4))
    expected, first, second = np.zeros((3, 4))
    for t, g in enumerate(gradients, start=1):
        adam(w, g, m, v, 0.01, t)
        first, second = 0.9 * first + 0.1 * g, 0.999 * second + 0.001 * g**2
        expected -= 0.01 * first / (1 - 0.9**t) / np.sqrt(second / (1 - 0.999**t))
    np.testing.assert_allclose(w, expected, atol=1e-6)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("activation", ["relu", "tanh", "sigmoid"])
def test_each_optimizer_learns_with_its_default_step(optimizer, activation):
    X, y = data.load_iris()
    settings = {"activation": activation, "optimizer": optimizer, "random_state": 0}
    assert MLPClassifier(**settings).fit(X, y).score(X, y) > 0.8
    assert (
        MLPRegressor(**settings).fit(X[:, :3], X[:, 3]).score(X[:, :3], X[:, 3]) > 0.8
    )


@pytest.mark.parametrize("loss", ["cross-entropy", "squared"])
def test_xor_needs_the_hidden_layer(loss):
    X, y = data.make_logic("xor")
    assert MLPClassifier(loss=loss, random_state=0).fit(X, y).score(X, y) == 1
    assert MLPClassifier((), loss=loss, random_state=0).fit(X, y).score(X, y) <= 0.75


def test_without_hidden_layers_regression_is_least_squares():
    X, _ = data.load_iris()
    inputs, Y = X[:, :2], X[:, 2:] * [1e6, 1e-6]
    model = MLPRegressor((), max_epochs=500, random_state=0).fit(inputs, Y)
    best = LinearRegression().fit(inputs, Y).predict(inputs)
    np.testing.assert_allclose(
        model.predict(inputs) / Y.std(0), best / Y.std(0), atol=0.01
    )


def test_early_stopping_keeps_the_best_epoch():
    X, y = data.load_sonar()
    model = MLPClassifier(validation_fraction=0.3, patience=5, random_state=0)
    outputs = [model.predict_proba(X) for _ in model.steps(X, y)]
    best = np.argmin(model.history_["validation loss"])
    assert model.converged_
    assert (model.best_epoch_, model.n_epochs_) == (best + 1, best + 6)
    assert np.array_equal(outputs[-1], outputs[best])
    assert not np.array_equal(outputs[best], outputs[best - 1])


def test_decay_shrinks_weights_and_smoothing_limits_confidence():
    X, y = data.load_sonar()
    plain, decayed, smoothed = (
        MLPClassifier(max_epochs=100, random_state=0, **option).fit(X, y)
        for option in ({}, {"weight_decay": 2}, {"label_smoothing": 0.2})
    )
    assert np.linalg.norm(decayed.layers_[0].W) < np.linalg.norm(plain.layers_[0].W) / 2
    assert smoothed.predict_proba(X).max(axis=1).mean() == pytest.approx(0.9, abs=0.01)


@pytest.mark.filterwarnings("error")
def test_divergence_raises():
    X, _ = data.load_iris()
    with pytest.raises(FloatingPointError, match="learning_rate"):
        MLPRegressor(optimizer="sgd", learning_rate=5).fit(X, X[:, 0])


def test_a_network_too_large_for_memory_is_refused():
    with pytest.raises(MemoryError, match="weights"):
        MLPClassifier((10**6, 10**6)).fit(*data.load_iris())


@pytest.mark.parametrize(
    ("n", "settings"),
    [
        (2, {"hidden": 5, "activation": "sigmoid", "optimizer": "sgd"}),
        (2, {"hidden": 5, "activation": "sigmoid", "loss": "squared"}),
        (3, {"hidden": 8, "activation": "sigmoid"}),
        (5, {}),
    ],
    ids=str,
)
def test_by_default_parity_is_learned_to_the_end(n, settings):
    X, y = data.make_logic("xor", n)
    for seed in range(4):
        model = MLPClassifier(random_state=seed, **settings).fit(X, y)
        assert (model.score(X, y), model.converged_) == (1, True)


@pytest.mark.parametrize("N", [5, 10, 15, 60])
def test_by_default_a_clean_curve_is_fitted_however_few_its_points(N):
    x = np.linspace(0, 6, N)
    for seed in range(3):
        model = MLPRegressor(random_state=seed).fit(x[:, None], np.cos(x))
        assert model.score(x[:, None], np.cos(x)) > 0.98


def test_by_default_noise_is_not_fitted_and_a_set_number_of_epochs_is_kept():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1150, 12))
    y = X[:, 0] - X[:, 1] + rng.normal(0, 1.4, len(X))
    default, long = (
        MLPRegressor(max_epochs=epochs, random_state=0).fit(X[:150], y[:150])
        for epochs in (None, 200)
    )
    assert long.n_epochs_ == 200
    assert default.score(X[150:], y[150:]) > 0.35 > 0.25 > long.score(X[150:], y[150:])

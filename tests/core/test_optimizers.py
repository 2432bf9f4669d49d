"""Each optimiser against its published algorithm, written out with its constants."""

import numpy as np
import pytest

from nnbook import MLPRegressor
from nnbook._kernels import fast
from nnbook.core.optimizers import OPTIMIZERS, Optimizer

GAMMA = 0.01
RNG = np.random.default_rng(0)
# One column for each weight: noisy, drifting, steady, alternating, and often zero.
GRADIENTS = np.column_stack(
    [
        RNG.normal(size=80),
        RNG.normal(1, 1, 80),
        np.full(80, 3.0),
        np.resize([2.0, 1.0, -1.0, -2.0], 80),
        RNG.integers(-1, 2, 80),
    ]
)


def sgd(gradients):
    for g in gradients:
        yield -GAMMA * g


def momentum(gradients):
    """Rumelhart, Hinton and Williams (1986): each change keeps 0.9 of the last."""
    change = 0
    for g in gradients:
        change = -GAMMA * g + 0.9 * change
        yield change


def rprop(gradients):
    """Riedmiller and Braun's factors, in Igel and Hüsken's iRprop⁻; limits relative to γ."""
    size, last = GAMMA, 0
    for g in gradients:
        if g * last > 0:
            size = min(1.2 * size, 100 * GAMMA)
        elif g * last < 0:
            size, g = max(0.5 * size, 1e-6 * GAMMA), 0
        last = g
        yield -np.sign(g) * size


def adam(gradients):
    """Kingma and Ba (2015), in the form that folds both corrections into the step."""
    m = v = 0
    for t, g in enumerate(gradients, start=1):
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        yield -GAMMA * np.sqrt(1 - 0.999**t) / (1 - 0.9**t) * m / (np.sqrt(v) + 1e-8)


PUBLISHED = {twin.__name__: twin for twin in (sgd, momentum, rprop, adam)}
each_optimizer = pytest.mark.parametrize("name", OPTIMIZERS)


def changes(update, gradients, rate):
    w = np.zeros(gradients.shape[1])
    optimizer = Optimizer(update, [w], GAMMA / rate)
    for g in gradients:
        w[:] = 0
        optimizer.step([g], rate)
        yield w.copy()


@each_optimizer
@pytest.mark.parametrize("scale", [1, 1e-8], ids=["ordinary", "as small as Adam's ε"])
@pytest.mark.parametrize("rate", [1, 0.25])
@pytest.mark.parametrize("form", [lambda rule: rule, fast], ids=["plain", "fast"])
def test_every_step_is_the_published_one(name, scale, rate, form):
    gradients = scale * GRADIENTS
    expected = np.transpose([list(PUBLISHED[name](column)) for column in gradients.T])
    found = list(changes(form(OPTIMIZERS[name].update), gradients, rate))
    np.testing.assert_allclose(found, expected, 1e-7)


@each_optimizer
def test_decay_shrinks_weights_apart_from_the_gradient_and_spares_biases(name):
    dense, filters, biases = arrays = np.ones((2, 3)), np.ones((2, 3, 3, 1)), np.ones(2)
    optimizer = Optimizer(OPTIMIZERS[name].update, arrays, [0.1, 0.2, 0.1], decay=0.5)
    optimizer.step([np.zeros_like(w) for w in arrays], rate=0.4)
    np.testing.assert_allclose(dense, 1 - 0.4 * 0.1 * 0.5)
    np.testing.assert_allclose(filters, 1 - 0.4 * 0.2 * 0.5)
    assert biases.tolist() == [1, 1]


@pytest.mark.parametrize("form", [lambda rule: rule, fast], ids=["plain", "fast"])
@each_optimizer
def test_transposed_weights_are_updated_like_any_others(name, form):
    g, layouts = GRADIENTS[:2, :3], (np.zeros((2, 3)), np.zeros((3, 2)).T)
    for w in layouts:
        Optimizer(form(OPTIMIZERS[name].update), [w], GAMMA).step([g])
    assert layouts[0].all()
    np.testing.assert_allclose(*layouts)


def test_a_network_under_heavy_decay_still_learns_the_mean():
    X = np.random.default_rng(0).normal(size=(64, 2))
    model = MLPRegressor(
        3,
        optimizer="sgd",
        learning_rate=0.05,
        weight_decay=10,
        max_epochs=60,
        rescale=False,
        random_state=0,
    ).fit(X, X[:, 0] + 5)
    np.testing.assert_allclose(model.predict(X), X[:, 0].mean() + 5, atol=0.05)

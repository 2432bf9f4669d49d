"""Every constructor parameter of every public model changes what the model answers."""

import inspect
from functools import cache

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.utils import get_tags

import nnbook
from nnbook import Neuron, data
from nnbook.models.hopfield.estimators import RelaxingMemory
from tests.test_contract import LETTERS, PUBLIC, X, Y, output

CLASSES = {c.__name__: c for c in PUBLIC if isinstance(c, type)}
RNG = np.random.default_rng(0)
STRANGERS, MEMBER = RNG.normal(size=(99, 4)), RNG.normal(size=(1, 4))
PATTERNS = data.make_patterns(24, 144, 0).reshape(-1, 12, 12)
# Hard lessons: on an easy one, every setting would reach the same right answer.
CUES = RNG.choice([1, -1], (100, 12, 12))
PICTURES = LETTERS[0], RNG.permutation(LETTERS[1])

# Where a model starts from: any setting here that it has, and then its own.
START = {"random_state": 0, "max_epochs": 3}
OWN_START = {
    "ConvNet": {"filters": 3, "hidden": 8},
    "Doorkeeper": {"strangers": STRANGERS},
    "GaussianMixture": {"n_components": 5},
    "Neocognitron": {"max_planes": 20},
    "RBFClassifier": {"n_centers": 12},
    "RBFRegressor": {"n_centers": 12},
    "Neuron": {"weights": [1, -1, 0, -1]},
    "ThresholdNetwork": {"layers": [[Neuron([1, -1, 0, -1])]]},
}

# Another value for each parameter. "Model.parameter" overrides "parameter".
OTHER = {
    "activation": "tanh",
    "anneal": False,
    "bandwidth": 0.1,
    "batch_size": 5,
    "bias": -2,
    "bins": 4,
    "bond": 2,
    "centers": "random",
    "class_weight": "balanced",
    "conscience": True,
    "decay": 0.1,
    "degree": 3,
    "depth": 2,
    "distortion": 1,
    "fallback": "last",
    "false_accept_rate": 0.5,
    "features": "potentials",
    "filters": 2,
    "hidden": 5,
    "initial_gain": 0.3,
    "interpolate": False,
    "k0": 0.1,
    "kernel": 3,
    "kind": "hu",
    "kj": 0.1,
    "label_smoothing": 0.3,
    "last_radius": 2,
    "layers": 2,
    "learning_rate": 0.002,
    "learning_threshold": 0.5,
    "loss": "squared",
    "margin": 0.95,
    "max_epochs": 1,
    "max_pixels": 100,
    "max_planes": 5,
    "max_sweeps": 1,
    "method": "search",
    "mirror": True,
    "n_centers": 5,
    "n_components": 3,
    "n_init": 1,
    "n_terms": 2,
    "n_units": 3,
    "normalize": True,
    "optimizer": "sgd",
    "order": 3,
    "orientation": 1,
    "overlap": 0.7,
    "padding": 0,
    "patience": 1,
    "placement": "random",
    "planes": 6,
    "pool": 3,
    "pooling": "average",
    "radial": False,
    "radius": 1,
    "random_state": 1,
    "reading": "bond",
    "recognition_threshold": 0.7,
    "rescale": False,
    "ridge": 3,
    "rivalry": 0.3,
    "rule": "hebb",
    "scrambled": True,
    "selectivity": (2, 1, 1),
    "shape": (3, 4),
    "shift": 1,
    "shuffle": False,
    "stages": 3,
    "start": "random",
    "strangers": STRANGERS[:40],
    "stride": 2,
    "structure": "snowflakes",
    "tol": 10,
    "training": "gradient",
    "two_way": False,
    "validation_fraction": 0.3,
    "weight_decay": 0.5,
    "weights": [0, 1, -1, 0],
    "width": 0.3,
    "HebbianPCA.rule": "oja",
    "InvariantHONN.order": 2,
    "Neuron.activation": np.tanh,
    "ThresholdNetwork.layers": [[Neuron([0, 1, -1, 0])]],
}

# The settings without which a parameter has nothing to act on.
BY_GRADIENT = {"training": "gradient"}
NEEDS = {
    "patience": {
        "patience": 20,
        "validation_fraction": 0.3,
        "max_epochs": 25,
        "learning_rate": 0.1,
    },
    "n_init": {"n_init": 30},
    "tol": {"max_epochs": 20},
    "StochasticApproximation.width": {"features": "potentials"},
} | {
    f"{model}.{parameter}": BY_GRADIENT
    for model in ("RBFClassifier", "RBFRegressor")
    for parameter in ("learning_rate", "batch_size", "max_epochs")
}


def parameters_of(name):
    return list(inspect.signature(CLASSES[name]).parameters)


def answers(name, settings):
    """What this model says, as numbers, once it has learned a small lesson."""
    start = {key: START[key] for key in parameters_of(name) if key in START}
    settings = start | OWN_START.get(name, {}) | settings
    if name == "ThresholdNetwork":
        return nnbook.ThresholdNetwork(*settings["layers"])(X)
    model = CLASSES[name](**settings)
    if name == "Doorkeeper":
        visitors = np.random.default_rng(1).normal(size=(500, 4))
        return model.enrol(MEMBER, "Ann").identify(visitors) == "Ann"
    if not isinstance(model, BaseEstimator):
        return model(X)
    if isinstance(model, RelaxingMemory):
        return model.fit(PATTERNS).recall(CUES)
    inputs, labels = (X, Y) if get_tags(model).input_tags.two_d_array else PICTURES
    if "class_weight" in model.get_params():  # one class must be rarer
        common = (labels != labels[0]) | (np.arange(len(labels)) % 3 == 0)
        inputs, labels = inputs[common], labels[common]
    model.fit(inputs, labels)
    if "patience" in settings:  # waiting longer need not find better weights
        return np.array(model.n_epochs_)
    return output(model, inputs)


def same(first, second):
    return first.shape == second.shape and np.allclose(first, second, 1e-5, 1e-8)


@pytest.mark.parametrize(
    ("name", "parameter"), [(name, p) for name in CLASSES for p in parameters_of(name)]
)
def test_the_parameter_changes_the_answers(name, parameter):
    key = f"{name}.{parameter}"
    assert key in OTHER or parameter in OTHER, f"Give {key} another value in OTHER."
    other = OTHER[key if key in OTHER else parameter]
    needs = NEEDS.get(key, NEEDS.get(parameter, {}))
    before = usual_answers(name, **needs)
    assert not same(answers(name, needs | {parameter: other}), before)


@cache
def usual_answers(name, **settings):
    """The answers to compare with, which must not vary by themselves."""
    first, second = answers(name, settings), answers(name, settings)
    assert same(first, second)
    return first

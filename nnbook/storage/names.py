"""All that a file may refer to, by the names that it uses. Nothing else is ever built."""

from importlib import import_module
from typing import Any

import numpy as np

import nnbook
from nnbook.core.activations import relu, sigmoid, sign, step
from nnbook.core.grey_levels import GreyLevels
from nnbook.core.incremental import Stream
from nnbook.core.model import state
from nnbook.core.scaling import Scale
from nnbook.models.backpropagation.rules import Dense
from nnbook.models.convolution.rules import (
    Activate,
    AveragePooling,
    Convolution,
    Flatten,
    MaxPooling,
)
from nnbook.models.higher_order.rules import PiSigma, Products
from nnbook.models.neocognitron.rules import LocalLayer, Module, Stage, TopStage, Wiring
from nnbook.models.perceptron.rules import Potentials
from nnbook.models.radial_basis.rules import Radial
from nnbook.models.self_learning.rules import Mixture

MODELS = [name for name in dir(nnbook) if name[0].isupper()]
# What else may be in a pipeline: its module, its parameters, and its state if it has not
# stated that itself. scikit-learn's objects are kept by their documented attributes.
INPUTS = "n_features_in_", "feature_names_in_"
COMPANIONS: dict[str, tuple[str, str, dict[str, str]]] = {
    "TableEncoder": ("nnbook.data", "", {}),
    "Pipeline": ("sklearn.pipeline", "steps", {}),
    "FixedThresholdClassifier": (
        "sklearn.model_selection",
        "estimator threshold pos_label response_method",
        state(*INPUTS, "estimator_"),
    ),
    "StandardScaler": (
        "sklearn.preprocessing",
        "with_mean with_std",
        state(
            *INPUTS,
            "mean_",
            "var_",
            "scale_",
            "n_samples_seen_",
            output_config="_sklearn_output_config",
        ),
    ),
}
# For each kind of part: its class, and the names in a file of its fields, in their order.
PARTS: dict[str, tuple[Any, str]] = {
    "GreyLevels": (GreyLevels, "black dimmest white centred"),
    "Scale": (Scale, "origin unit is_identity"),
    "Stream": (Stream, "seen early memory late strays"),
    "Potentials": (Potentials, "centres width root"),
    "Mixture": (Mixture, "P mu Sigma"),
    "Dense": (Dense, "W b activation"),
    "Radial": (Radial, "C log_h normalise"),
    "Products": (Products, "order size gains"),
    "PiSigma": (PiSigma, "W b order"),
    "LocalLayer": (LocalLayer, "W b"),
    "Wiring": (Wiring, "padding s_side c_side stride gamma gain"),
    "Module": (Module, "W b c r wiring"),
    "Stage": (Stage, "W c theta rivalry width surround"),
    "TopStage": (TopStage, "W between"),
    "Convolution": (Convolution, "W b stride padding"),
    "Activate": (Activate, "activation"),
    "Flatten": (Flatten, ""),
    "AveragePooling": (AveragePooling, "side"),
    "MaxPooling": (MaxPooling, "side"),
}
FUNCTIONS = {
    "step": step,
    "sign": sign,
    "sigmoid": sigmoid,
    "relu": relu,
    "tanh": np.tanh,
}
BIT_GENERATORS = {
    name: getattr(np.random, name)
    for name in ("MT19937", "PCG64", "PCG64DXSM", "Philox", "SFC64")
}


def is_model(kind: type) -> bool:
    return kind.__name__ in (*MODELS, *COMPANIONS) and kind is model_class(
        kind.__name__
    )


def model_class(name: str) -> Any:
    return getattr(
        nnbook if name in MODELS else import_module(COMPANIONS[name][0]), name
    )


def saved_parameters(model: Any) -> dict[str, Any]:
    if (kind := type(model).__name__) in COMPANIONS:
        return {name: getattr(model, name) for name in COMPANIONS[kind][1].split()}
    return model.get_params(deep=False) if hasattr(model, "get_params") else {}


def saved_attributes(kind: type) -> dict[str, str]:
    """What a model and its base classes have stated, by the names in a file."""
    stated = (vars(base).get("_state", {}) for base in reversed(kind.__mro__))
    ours = {name: attribute for each in stated for name, attribute in each.items()}
    return ours or COMPANIONS[kind.__name__][2]

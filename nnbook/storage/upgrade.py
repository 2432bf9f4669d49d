"""Rewriting a record of format 1, which held every attribute, as one of format 2."""

import math
from typing import Any

import numpy as np

from nnbook.core.vectors import directions
from nnbook.models.doorkeeper.rules import best_matches, scores_needed, threshold_for
from nnbook.storage.records import Record, each_within

# Training scratch, inherited settings that were not parameters, and a layer's old flag.
DROPPED = {
    "runaway_loss",
    "optimizer",
    "initial_gain",
    "loss",
    "hidden",
    "anneal",
    "validation_fraction",
    "patience",
    "rule",
    "frozen",
}
# What was added, with the value that leaves an old model's answers as they were.
ADDED: dict[str, dict[str, Any]] = {
    "ParzenDensity": {"whitening": None, "widths": 1.0},
    "RBFRegressor": {"box": None},
    "HebbianPCA": {"longest": 0.0},
    "Neocognitron": {"pixels": 28 * 28},
}
ITEMS = {"Mixture": "P mu Sigma", "Wiring": "padding s_side c_side stride gamma gain"}


def from_format_1(value: Any) -> Any:
    """Plain data in, plain data out: no model is built or consulted."""
    value = each_within(value, from_format_1)
    if type(value) is not Record:
        return value
    state = {name.strip("_"): item for name, item in value.state.items()}
    state = {name: item for name, item in state.items() if name not in DROPPED}
    if "n_features_in" in state:  # it has been trained
        state |= {"grey_levels": None, **ADDED.get(value.kind, {})}
    match value.kind, state:
        case "Mixture" | "Wiring", {"items": items}:
            state = dict(zip(ITEMS[value.kind].split(), items, strict=True))
        case "Products", _:
            state["gains"] = None
        case "HigherOrderClassifier" | "PiSigmaClassifier" | "PiSigma", _:
            state.pop("activation", None)
        case "SeriesDensity", {"coefficients": c}:
            state |= {"means": np.array([c, c**2]), "count": 1000}
        case "Neocognitron", {"top": top}:
            state["lengths"] = np.ones(len(top.state["W"]), top.state["W"].dtype)
        case "MeanShift", {"peaks": peaks}:
            state["clusters"] = np.arange(len(peaks))
        case "Perceptron", {"fallback": fallback}:
            del state["fallback"]
            if not state["converged"]:
                state["W"] = _kept_weights(fallback.state)
        case "ConvNet", {"origin": _, "factor": factor}:
            pixels = math.prod(side // factor for side in state["image_shape"])
            dtype = state["layers"][0].state["W"].dtype if "layers" in state else float
            scale = {
                name: np.broadcast_to(np.array(state.pop(name), dtype), pixels)
                for name in ("origin", "unit")
            }
            state["scale"] = Record("Scale", {}, scale | {"is_identity": False})
        case "Doorkeeper", _:
            state["settled"] = _threshold_of_strangers_alone(**state)
    return Record(value.kind, value.parameters, state)


def _kept_weights(fallback: dict[str, Any]) -> np.ndarray:
    if fallback.get("epochs"):  # the average
        return (fallback["total"] / fallback["epochs"]).astype(fallback["kept"].dtype)
    return fallback["kept"]


def _threshold_of_strangers_alone(
    false_accept_rate: float,
    strangers: np.ndarray,
    gallery: np.ndarray,
    names: np.ndarray,
) -> tuple[float, float] | None:
    if not len(names) or len(strangers) < scores_needed(false_accept_rate):
        return None
    _, scores = best_matches(directions(strangers), gallery)
    return false_accept_rate, threshold_for(scores, false_accept_rate)

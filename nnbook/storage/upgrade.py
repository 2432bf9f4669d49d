"""Giving a model from an older file the attributes with which it answers as it did."""

import math
from typing import Any

import numpy as np

from nnbook.models.doorkeeper import Doorkeeper, threshold_for


def from_format_1(model: Any) -> Any:
    state = vars(model)
    if isinstance(model, Doorkeeper):
        state["_settled"] = _threshold_of_strangers_alone(model)
    if "n_features_in_" not in state:  # untrained, or not an estimator
        return model
    state["_grey_levels"] = None
    match type(model).__name__:
        case "ParzenDensity":
            state.update(_whitening=None, _widths=1.0)
        case "MeanShift":
            state["_clusters"] = np.arange(len(state["_peaks"]))
        case "RBFRegressor":
            state["_box"] = None
        case "Neocognitron":
            state["_pixels"] = 28 * 28
    return model


def _threshold_of_strangers_alone(door: Doorkeeper) -> tuple[float, float] | None:
    rate = door.false_accept_rate
    if not len(door.names) or math.floor(rate * (len(door.strangers) + 1) + 1e-9) < 1:
        return None
    return rate, threshold_for(door.match(door.strangers)[1], rate)

"""What a trained network costs: in weights to store, and in arithmetic for one image."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np


class Cost(NamedTuple):
    layer: str
    outputs: tuple[int, ...]
    weights: int
    multiplications: int


def costs(layers: Sequence[Any], outputs: Sequence[np.ndarray]) -> list[Cost]:
    """One entry for each layer with weights, given every layer's outputs."""
    return [
        Cost(
            type(layer).__name__,
            output.shape[1:],
            layer.W.size + layer.b.size,
            output[0].size * layer.W[0].size,
        )
        for layer, output in zip(layers, outputs, strict=True)
        if layer.parameters
    ]


def layer_costs(model: Any) -> list[Cost]:
    """One entry for each layer with weights, of a `ConvNet` or a multilayer perceptron."""
    blank = np.zeros((1, *(model.image_shape_ or [model.n_features_in_])), np.float32)
    return costs(model.layers_, model.layer_outputs(blank))

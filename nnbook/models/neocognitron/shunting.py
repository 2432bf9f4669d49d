"""What the networks of 1975 and 1980 share: their neuron, and learning without labels."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import TransformerMixin

from nnbook.core.images import image_inputs, require_something, shape_inputs
from nnbook.core.tags import takes_images
from nnbook.core.threads import in_parts
from nnbook.core.training import Learner, Report


def shunt(excitation: np.ndarray | float, inhibition: np.ndarray | float) -> np.ndarray:
    """[(1 + e)/(1 + h) − 1]₊: inhibition divides, and the output is never negative."""
    return np.maximum((1 + excitation) / (1 + inhibition) - 1, 0)


class SelfOrganising(TransformerMixin, Learner):
    """Layers that each have `learn` and `respond`, and all learn from every picture."""

    layers_: list[Any]

    def _retina(self, images: np.ndarray) -> np.ndarray:
        """Images as the maps that the first layer reads."""
        raise NotImplementedError

    def _lessons(self, maps: np.ndarray) -> Iterator[np.ndarray]:
        """Build `layers_`, then yield the pictures of each epoch."""
        raise NotImplementedError

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        images = shape_inputs(self, X)
        require_something(images)
        for pictures in self._lessons(self._retina(images)):
            active = 0
            for maps in pictures[:, None]:
                for layer in self.layers_:
                    maps = layer.learn(maps)
                active += int(np.count_nonzero(maps))
            yield {"active outputs": active / len(pictures)}

    def _respond(self, images: np.ndarray) -> list[np.ndarray]:
        outputs = [self._retina(images)]
        for layer in self.layers_:
            outputs.append(layer.respond(outputs[-1]))
        return outputs[1:]

    def layer_outputs(self, X: ArrayLike) -> list[np.ndarray]:
        """The outputs of each stage, as (N, height, width, planes)."""
        return self._respond(image_inputs(self, X))

    def transform(self, X: ArrayLike) -> np.ndarray:
        """The outputs of the last stage, one row for each image."""
        images = image_inputs(self, X)
        outputs = in_parts(lambda part: self._respond(part)[-1], images)
        return outputs.reshape(len(images), -1).astype(images.dtype)

    def __sklearn_tags__(self) -> Any:
        return takes_images(super().__sklearn_tags__())

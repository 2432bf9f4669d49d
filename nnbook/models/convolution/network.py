"""The convolutional network."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from nnbook.core.images import image_inputs, reduction
from nnbook.core.parameters import (
    COUNT,
    FLAG,
    NON_NEGATIVE,
    WHOLE,
    Allowed,
    one_of,
    one_or_several,
)
from nnbook.core.tags import takes_images
from nnbook.core.threads import in_parts
from nnbook.models.backpropagation import MLPClassifier, forward
from nnbook.models.backpropagation.descent import Descent
from nnbook.models.convolution.descent import ImageDescent
from nnbook.models.convolution.distortion import distort, mirror_half
from nnbook.models.convolution.layers import Flatten
from nnbook.models.convolution.pooling import POOLINGS, AveragePooling
from nnbook.models.convolution.stages import new_stage, plan_stages


class ConvNet(MLPClassifier):
    """Stages of convolution and pooling, then a multilayer perceptron.

    It takes a stack of grey images, of shape (N, height, width).

    Parameters
    ----------
    filters : int, list of int or None
        The number of planes in each stage. None takes 16, 32 and then 64, adding stages
        until the maps have at most 80 cells.
    hidden : int or list of int
        The size of each dense layer after the stages.
    kernel, stride, padding, pool : int, or a list with one for each stage
        The side of a filter, the step between its windows, the zeros around its input,
        and the side of a pooled square (1 for none). A padding of None is half the
        kernel, which keeps the size of the maps.
    pooling : {"max", "average"}
        What is kept of each square.
    max_pixels : int or None
        If set, larger images are first averaged down, by the least whole factor that
        suffices. That saves time, and loses fine detail.
    distortion : float
        Shift, stretch, turn and bend each training image at random, this strongly,
        every time that it is shown. 1 suits handwriting.
    mirror : bool
        Also show half of them mirrored, which suits faces and not letters.
    rescale : bool
        Subtract the median pixel, and divide by the deviation of all pixels.

    Its other parameters and its attributes mean what they do in `MLPClassifier`.
    """

    _allowed: ClassVar[dict[str, Allowed]] = MLPClassifier._allowed | {
        "filters": one_or_several(COUNT).or_none(),
        "kernel": one_or_several(COUNT),
        "stride": one_or_several(COUNT),
        "padding": one_or_several(WHOLE).or_none(),
        "pool": one_or_several(COUNT),
        "pooling": one_of(*POOLINGS),
        "max_pixels": COUNT.or_none(),
        "distortion": NON_NEGATIVE,
        "mirror": FLAG,
    }
    _has_own_threads = True
    _may_overfit = False  # label smoothing and weight decay see to that

    def __init__(
        self,
        filters: int | Sequence[int] | None = None,
        hidden: int | Sequence[int] = 128,
        *,
        kernel: int | Sequence[int] = 5,
        stride: int | Sequence[int] = 1,
        padding: int | Sequence[int] | None = None,
        pool: int | Sequence[int] = 2,
        pooling: str = "max",
        activation: str = "relu",
        max_pixels: int | None = None,
        distortion: float = 0.0,
        mirror: bool = False,
        label_smoothing: float = 0.1,
        learning_rate: float | None = None,
        anneal: bool = True,
        batch_size: int | None = None,
        max_epochs: int | None = None,
        weight_decay: float = 0.1,
        validation_fraction: float = 0.0,
        patience: int = 20,
        rescale: bool = True,
        random_state: Any = None,
    ) -> None:
        super().__init__(
            hidden,
            activation,
            label_smoothing=label_smoothing,
            learning_rate=learning_rate,
            anneal=anneal,
            batch_size=batch_size,
            max_epochs=max_epochs,
            weight_decay=weight_decay,
            validation_fraction=validation_fraction,
            patience=patience,
            rescale=rescale,
            random_state=random_state,
        )
        self.filters = filters
        self.kernel = kernel
        self.stride = stride
        self.padding = padding
        self.pool = pool
        self.pooling = pooling
        self.max_pixels = max_pixels
        self.distortion = distortion
        self.mirror = mirror

    def _examples(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        images = image_inputs(self, X, training=True)
        Y = self._targets(images[:, 0], y)
        self._factor = reduction(images.shape[1:], self.max_pixels)
        self._origin, self._unit = 0.0, 1.0
        if self.rescale:
            # One origin for all pixels: a mean image would differ from place to place.
            sample = images[:: len(images) // 1000 + 1]
            self._origin, self._unit = (
                float(np.median(sample)),
                float(sample.std()) or 1.0,
            )
        return self._prepare(images), Y

    def _prepare(self, rows: np.ndarray) -> np.ndarray:
        maps = rows.reshape(len(rows), *self.image_shape_, 1)
        if self._factor > 1:
            maps = AveragePooling(self._factor).forward(maps)
        if (self._origin, self._unit) != (0, 1):
            maps = maps - self._origin
            maps /= self._unit
        return maps

    def _new_layers(
        self, X: np.ndarray, Y: np.ndarray, rng: np.random.Generator
    ) -> list[Any]:
        layers, shape = [], (X.shape[1], X.shape[2], 1)
        for plan in plan_stages(self, *shape[:2]):
            layers += new_stage(
                plan, shape, self.activation, self.pooling, rng, X.dtype
            )
            shape = plan.output(shape)
        flat = np.empty((0, math.prod(shape)), X.dtype)
        return [*layers, Flatten(), *super()._new_layers(flat, Y, rng)]

    def _descent(self, rng: np.random.Generator) -> Callable[..., Descent]:
        def vary(maps: np.ndarray) -> np.ndarray:
            images = mirror_half(maps[..., 0], rng) if self.mirror else maps[..., 0]
            if self.distortion:
                images = distort(images, self.distortion, rng)
            return images[..., None]

        return partial(ImageDescent, vary=vary)

    @staticmethod
    def _run(
        layers: Sequence[Any],
        X: np.ndarray,
        prepare: Callable[[np.ndarray], np.ndarray] = np.asarray,
    ) -> np.ndarray:
        return in_parts(lambda part: forward(layers, prepare(part))[-1], X)

    def features(self, X: ArrayLike) -> np.ndarray:
        """What the output neurons read: one row for each image."""
        images = image_inputs(self, X)
        return self._run(self.layers_[:-1], images, self._prepare)

    def __sklearn_tags__(self) -> Any:
        return takes_images(super().__sklearn_tags__())

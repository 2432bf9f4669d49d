"""Chapter 4's descent for images: varied when shown, and shared among the cores."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import iadd, imul
from typing import Any, ClassVar

import numpy as np

from nnbook.core.threads import SMALLEST_PART, Map, parts, threaded_map
from nnbook.models.backpropagation import forward
from nnbook.models.backpropagation.descent import Descent, Examples
from nnbook.models.convolution.cost import costs

# Multiplications in a part. With fewer, threads mostly wait for the interpreter.
LEAST_WORK = 12_000_000


@dataclass
class ImageDescent(Descent):
    vary: Callable[[np.ndarray], np.ndarray] = np.asarray
    patience: ClassVar[int] = 100  # each update averages over many windows too
    _map: Map = map
    _smallest_part: int = SMALLEST_PART

    def epochs(
        self, examples: Examples, count: int | None = None, share: float = 1
    ) -> Iterator[float]:
        each = costs(self.layers, forward(self.layers, examples[0][:1])[1:])
        work = sum(cost.multiplications for cost in each)
        self._smallest_part = max(SMALLEST_PART, LEAST_WORK // work)
        return super().epochs(examples, count, share)

    def _epoch(self, *arguments: Any, **named: Any) -> float:
        with threaded_map() as self._map:
            return super()._epoch(*arguments, **named)

    def _slope(self, X: np.ndarray, Y: np.ndarray) -> tuple[float, list[np.ndarray]]:
        X, slope = self.vary(X), super()._slope
        if len(pieces := parts(len(X), self._smallest_part)) == 1:
            return slope(X, Y)

        def share_of(part: slice) -> list[Any]:
            loss, gradients = slope(X[part], Y[part])
            return [imul(each, len(Y[part]) / len(Y)) for each in (loss, *gradients)]

        shares = zip(*self._map(share_of, pieces), strict=True)
        loss, *gradients = (reduce(iadd, each) for each in shares)
        return loss, gradients

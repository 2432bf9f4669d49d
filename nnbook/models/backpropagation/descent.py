"""Gradient descent in batches, for any layers."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar

import numpy as np

from nnbook.core.optimizers import Optimizer
from nnbook.core.stopping import Goal, until_level
from nnbook.core.training import presentation_orders
from nnbook.models.backpropagation.layers import Layer, backpropagate, forward
from nnbook.models.backpropagation.objectives import Objective

Examples = tuple[np.ndarray, np.ndarray, np.ndarray]  # X, Y and the rows to learn from


@dataclass
class Descent:
    layers: Sequence[Layer]
    objective: Objective
    optimizer: Optimizer
    rng: np.random.Generator
    batch_size: int | None = None
    anneal: bool = True
    patience: ClassVar[int] = 300  # the fewest updates over which the loss is averaged

    def epochs(
        self, examples: Examples, count: int | None = None, share: float = 1
    ) -> Iterator[float]:
        """Each epoch's mean loss, with this share of the step: without end, or annealed."""
        X, Y, used = examples

        def step(epochs: float) -> float:
            if count is None or not self.anneal:
                return share
            return share * (1 + math.cos(math.pi * epochs / count)) / 2

        orders = presentation_orders(len(used), True, self.rng)
        for epoch, order in enumerate(islice(orders, count)):
            yield self._epoch(X, Y, used[order], epoch, step)

    def to_the_end(
        self, examples: Examples, goal: Goal, share: float = 1
    ) -> Iterator[float]:
        """Train until the loss levels off or is negligible, and then anneal the step."""
        window = self.window(examples)
        while True:
            epochs = self.epochs(examples, share=share)
            losses = yield from until_level(epochs, window, goal)
            if not self.anneal:
                return
            for last in self.epochs(examples, max(2, len(losses) // 2), share):
                yield last
            # Go on only if it was the jitter of the step that held the loss up.
            excess, gain = last - goal.least, losses[-1] - last
            if excess <= goal.negligible or gain < max(excess / 4, 2 * goal.negligible):
                return
            share /= 3

    def briefly(self, examples: Examples, epochs: int) -> Iterator[float]:
        """Go as far as this many epochs at the full step would, but end at rest."""
        if not self.anneal:
            return self.epochs(examples, epochs)
        count = max(2 * epochs, self.window(examples))  # annealing halves the mean step
        return self.epochs(examples, count, share=2 * epochs / count)

    def window(self, examples: Examples) -> int:
        """The fewest epochs in which progress can be judged."""
        N = len(examples[2])
        return max(2, math.ceil(self.patience * self._size(N) / N))

    def _size(self, N: int) -> int:
        return min(self.batch_size or min(max(N // 32, 16), 128), N)

    @np.errstate(over="ignore", invalid="ignore")  # the driver reports divergence
    def _epoch(
        self,
        X: np.ndarray,
        Y: np.ndarray,
        order: np.ndarray,
        epoch: int,
        step: Callable[[float], float],
    ) -> float:
        N, size, total = len(order), self._size(len(order)), 0.0
        for start in range(0, N, size):
            batch = order[start : start + size]
            loss, gradients = self._slope(X.take(batch, axis=0), Y.take(batch, axis=0))
            self.optimizer.step(gradients, step(epoch + start / N))
            total += loss * len(batch)
        return total / N

    def _slope(self, X: np.ndarray, Y: np.ndarray) -> tuple[float, list[np.ndarray]]:
        """The mean loss of a batch, and its gradient for every parameter."""
        outputs = forward(self.layers, X)
        loss, dL_do = self.objective(outputs[-1], Y)
        return loss, backpropagate(self.layers, outputs, dL_do)

"""Checks for the exercises of chapter 10."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nnbook.exercises.checker import Case, Checker, Rng, each_equals, equals
from nnbook.exercises.slopes import slopes

check = Checker()


def _sums(x: np.ndarray, w: np.ndarray) -> np.ndarray:
    return np.einsum("ijuv,uv", sliding_window_view(x, w.shape), w)


def _problems(rng: Rng) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """An image and a filter."""
    w = np.array([[1.0, 2], [0, -1]])
    yield np.array([[1.0, 3], [2, 0]]), w
    yield np.array([[1.0, 0, 2], [3, 1, 0], [0, 2, 4]]), w
    sizes = [((2, 3), 1), ((4, 6), 3), ((7, 4), 2), ((5, 5), 4), ((5, 8), 5)]
    for shape, side in sizes:
        yield rng.normal(size=shape), rng.normal(size=(side, side))


@check.exercise
def convolve(rng: Rng) -> Iterator[Case]:
    pixels = rng.integers(0, 256, (6, 5)), rng.normal(size=(3, 3))
    for x, w in [*_problems(rng), pixels]:
        yield Case((x, w), equals(_sums(x, w)))


@check.exercise
def convolution_backward(rng: Rng) -> Iterator[Case]:
    def loss(delta: np.ndarray, w: np.ndarray, x: np.ndarray) -> float:
        return np.sum(delta * _sums(x, w))

    for x, w in _problems(rng):
        delta = rng.normal(size=_sums(x, w).shape).round(1)
        gradients = slopes(partial(loss, delta), w, x)
        yield Case((x, w, delta), each_equals(["dL_dw", "dL_dx"], gradients))


@check.exercise
def max_pool_backward(rng: Rng) -> Iterator[Case]:
    images = [np.array([[1.0, 4], [3, 2]]), np.array([[1.0, 4], [4, 2]])]
    images += [np.zeros((2, 4))]
    images += [rng.normal(-1, 1, shape) for shape in [(4, 6), (4, 4), (8, 2)]]
    images += [rng.integers(0, 3, shape) * 1.0 for shape in [(6, 4), (8, 10)]]  # ties
    for x in images:
        delta = rng.normal(size=(len(x) // 2, x.shape[1] // 2)).round(2)
        expected, waiting = np.zeros(x.shape), delta.copy()
        # From the largest value down, each takes what is left of its square's delta.
        for i, j in sorted(np.ndindex(x.shape), key=lambda place: -x[place]):
            expected[i, j], waiting[i // 2, j // 2] = waiting[i // 2, j // 2], 0
        yield Case((x, delta), equals(expected))


@check.exercise
def receptive_field(rng: Rng) -> Iterator[Case]:
    lenet = [(5, 1), (2, 2), (5, 1), (2, 2), (5, 1)]
    networks = [[(3, 1)], [(3, 1), (3, 1)], [(2, 2), (3, 1)], [(3, 2), (3, 1)], lenet]
    for depth in (1, 2, 2, 3, 3, 4, 5, 6):
        sides = rng.integers(1, 8, depth).tolist()
        networks.append([(m, int(rng.integers(min(m, 3))) + 1) for m in sides])
    for layers in networks:
        seen = {0}
        for side, stride in reversed(layers):
            seen = {stride * place + u for place in seen for u in range(side)}
        yield Case((layers,), equals(len(seen)))

"""A fresh random distortion of each training image, every time that it is shown."""

from functools import cache

import numpy as np
from numba import njit

# Standard deviations at strength 1. Lengths are shares of the image's size.
SHIFT, STRETCH, TURN, BEND = 0.035, 0.06, 0.1, 0.035
KNOTS = 5  # along each side, for the bending


@cache
def _smooth_basis(length: int) -> np.ndarray:
    """(length, KNOTS) bumps, whose random mixtures have variance 1 at every pixel."""
    offsets = np.linspace(0, KNOTS - 1, length)[:, None] - np.arange(KNOTS)
    bumps = np.exp(-(offsets**2))
    return bumps / np.linalg.norm(bumps, axis=1, keepdims=True)


def distort(
    images: np.ndarray, strength: float, rng: np.random.Generator
) -> np.ndarray:
    """Each of (N, height, width) images shifted, stretched, turned and bent at random."""
    N, height, width = images.shape
    size = np.sqrt(height * width)
    linear = rng.normal(0, STRETCH, (N, 2, 2))
    linear += rng.normal(0, TURN, (N, 1, 1)) * [[0, -1], [1, 0]]
    places = np.indices((height, width)).reshape(2, -1)
    moves = linear @ (places - places.mean(axis=1, keepdims=True))
    moves += rng.normal(0, SHIFT * size, (N, 2, 1))
    knots = rng.normal(0, BEND * size, (N, 2, KNOTS, KNOTS))
    bends = _smooth_basis(height) @ knots @ _smooth_basis(width).T
    return _read_moved(images, moves.reshape(bends.shape) + bends, strength)


@njit(cache=True, nogil=True, fastmath=True)
def _read_moved(images: np.ndarray, moves: np.ndarray, strength: float) -> np.ndarray:
    """Each pixel read from a moved place, between pixels; the rim continues outwards."""
    moved, (N, height, width) = np.empty_like(images), images.shape
    index = np.uint32  # spares Numba the test for a negative index
    for n in range(N):
        image = images[n]
        for i in range(height):
            for j in range(width):
                y = min(max(i + strength * moves[n, 0, i, j], 0), height - 1)
                x = min(max(j + strength * moves[n, 1, i, j], 0), width - 1)
                top, bottom = index(y), index(min(int(y) + 1, height - 1))
                left, right = index(x), index(min(int(x) + 1, width - 1))
                a, b = image[top, left], image[top, right]
                c, d = image[bottom, left], image[bottom, right]
                above, below = a + (x - left) * (b - a), c + (x - left) * (d - c)
                moved[n, i, j] = above + (y - top) * (below - above)
    return moved


def mirror_half(images: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each image as it is or mirrored left to right, on the toss of a coin."""
    return np.where(rng.random((len(images), 1, 1)) < 0.5, images[:, :, ::-1], images)

"""Synthetic ridge patterns, which look like patches of fingerprints and are not."""

import numpy as np
from scipy import fft

from nnbook._seeds import random_generator

DIRECTIONS = 8
PERIOD = 7  # pixels from one ridge to the next
MARGIN = 4  # cut off afterwards, since the filters wrap round


def _flow(z: np.ndarray, kind: int, core: complex, tilt: float) -> np.ndarray:
    """The angle of the ridges at each place z, for an arch, a loop or a whorl."""
    around = (z - core) * np.exp(-1j * tilt)
    if kind == 0:
        return tilt + np.arctan(around.real / 12 * np.exp(-((around.real / 25) ** 2)))
    return tilt + (np.angle(1j * around) / 2 if kind == 1 else np.angle(1j * around))


def _filters(shape: tuple[int, int]) -> np.ndarray:
    """For each direction, the spectrum of a filter that passes ridges running that way."""
    waves = fft.rfftfreq(shape[1]) + 1j * fft.fftfreq(shape[0])[:, None]
    across = (
        1j
        * np.exp(1j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)[:, None, None]
        / PERIOD
    )
    distance = np.minimum(np.abs(waves - across), np.abs(waves + across))
    return np.exp(-((distance / 0.055) ** 2)).astype(np.float32)


def make_ridges(
    count: int, shape: tuple[int, int] = (60, 40), random_state: int | None = None
) -> np.ndarray:
    """Boolean patterns (count, height, width): noise filtered along a curving flow."""
    rng, canvas = (
        random_generator(random_state),
        (shape[0] + 2 * MARGIN, shape[1] + 2 * MARGIN),
    )
    rows, columns = np.indices(canvas)
    z, filters = columns - canvas[1] / 2 + 1j * (rows - canvas[0] / 2), _filters(canvas)
    patterns = np.empty((count, *shape), bool)
    for k in range(count):
        angle = _flow(z, k % 3, complex(*rng.normal(0, 6, 2)), rng.normal(0, 0.4))
        direction = np.rint(angle * DIRECTIONS / np.pi).astype(int)[None] % DIRECTIONS
        image = rng.standard_normal(canvas, np.float32)
        for _ in range(4):
            filtered = fft.irfft2(fft.rfft2(image) * filters, canvas)
            image = np.take_along_axis(filtered, direction, axis=0)[0]
            image = np.tanh(2 * image / image.std())
        patterns[k] = image[MARGIN:-MARGIN, MARGIN:-MARGIN] > 0
    return patterns

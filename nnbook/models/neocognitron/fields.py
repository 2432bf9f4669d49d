"""The fixed connections, all of which weaken with distance as a Gaussian does."""

import numpy as np

from nnbook.models.neocognitron.windows import from_memory_order, in_memory_order


def envelope(side: int, width: float, planes: int = 1) -> np.ndarray:
    """c for each input in a window: largest in the middle, and adding up to 1."""
    bump = falloff(side, 1, 1, width)[0]
    c = np.repeat(np.outer(bump, bump), planes)
    return c / c.sum()


def falloff(
    length: int, count: int, stride: int, width: float, reach: float | None = None
) -> np.ndarray:
    """The (count, length) weights from a line of cells to a line centred on it."""
    centres = stride * (np.arange(count) - (count - 1) / 2) + (length - 1) / 2
    distances = np.abs(centres[:, None] - np.arange(length))
    # Far weights are cut to zero: as they near underflow, arithmetic becomes very slow.
    return np.exp(-((distances / width) ** 2) / 2) * (distances <= (reach or 5 * width))


def spread(maps: np.ndarray, down: np.ndarray, across: np.ndarray) -> np.ndarray:
    """Each plane P of the maps replaced by down @ P @ acrossᵀ."""
    planes = in_memory_order(maps)
    rows = down.astype(maps.dtype) @ planes.reshape(len(planes), -1)
    rows = rows.reshape(len(down), *planes.shape[1:])
    return from_memory_order(across.astype(maps.dtype) @ rows)


def blur(maps: np.ndarray, width: float, stride: int = 1) -> np.ndarray:
    """Gaussian averages around every `stride`-th cell. Beyond the rim, all is silent."""
    down, across = (
        falloff(n, -(-n // stride), stride, width) / (width * np.sqrt(2 * np.pi))
        for n in maps.shape[1:3]
    )
    return spread(maps, down, across)

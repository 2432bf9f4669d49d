"""Every window of a stack of maps, laid out so that one matrix product weighs them all.

Maps have shape (N, height, width, planes). In memory they lie row by row with the
examples last, so that every copy below moves a long unbroken run of numbers.
"""

from functools import cache

import numpy as np

from nnbook.core.grid import Grid


def in_memory_order(maps: np.ndarray) -> np.ndarray:
    """Maps as (height, planes, width, N); a copy only if they came from elsewhere."""
    return np.ascontiguousarray(maps.transpose(1, 3, 2, 0))


def from_memory_order(array: np.ndarray) -> np.ndarray:
    return array.transpose(3, 0, 2, 1)


def as_columns(maps: np.ndarray) -> np.ndarray:
    """For each row of the maps, a matrix with a column for each place and example."""
    return in_memory_order(maps).reshape(maps.shape[1], maps.shape[3], -1)


def as_maps(columns: np.ndarray, N: int) -> np.ndarray:
    """The inverse of `as_columns`, for N examples."""
    return from_memory_order(columns.reshape(*columns.shape[:2], -1, N))


@cache
def _overlap(v: int, grid: Grid, width: int) -> tuple[slice, slice]:
    """The windows whose column v is not padding, and the columns of the map it meets."""
    first = max(0, -((v - grid.padding) // grid.stride))
    start = first * grid.stride + v - grid.padding
    count = max(
        0, min(grid.count(width) - first, len(range(start, width, grid.stride)))
    )
    return slice(first, first + count), slice(
        start, start + count * grid.stride, grid.stride
    )


def windows(maps: np.ndarray, grid: Grid) -> np.ndarray:
    """As `as_columns`, but a column holds a whole window, (side, side, planes) flattened."""
    N, height, width, planes = maps.shape
    source, (side, stride, padding) = in_memory_order(maps), grid
    # Windows one above another share their rows, so only the sideways shifts are copied.
    shape = (height + 2 * padding, side, planes, grid.count(width), N)
    shifts = (np.zeros if padding else np.empty)(shape, maps.dtype)
    for v in range(side):
        inside, columns = _overlap(v, grid, width)
        shifts[padding : padding + height, v, :, inside] = source[:, :, columns]
    row, _, plane, _, value = shifts.strides
    sizes = (grid.count(height), side * side * planes, grid.count(width) * N)
    shifts.flags.writeable = False  # the windows overlap
    return np.ndarray(sizes, shifts.dtype, shifts, strides=(stride * row, plane, value))

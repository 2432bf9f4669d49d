"""Binary patterns, in whatever form they come, and back again."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

SIGNS = np.array([-1, 1], np.float32)


class Form(NamedTuple):
    """How the caller wrote the patterns."""

    shape: tuple[int, ...]
    dtype: np.dtype
    off: int | None  # −1 or 0, or None if every value was 1

    def restore(self, states: np.ndarray, usual_off: int | None) -> np.ndarray:
        off = usual_off if self.off is None else self.off
        if off is None or self.dtype.kind in "bu":
            off = 0 if self.dtype.kind in "bu" else -1
        return np.where(states > 0, 1, off).astype(self.dtype).reshape(self.shape)


def signs(patterns: ArrayLike) -> tuple[np.ndarray, Form]:
    """The values as ±1 in float32, in the same shape, and the form that they had."""
    given: Any = np.asarray(patterns)
    if given.size == 0 or given.ndim == 0:
        raise ValueError(f"Expected a pattern or several, not shape {given.shape}.")
    if given.dtype.kind not in "biuf":
        raise ValueError(f"Patterns must be ±1, 0/1 or booleans, not {given.dtype}.")
    on = given == 1
    others = given.size - np.count_nonzero(on)
    off = given.flat[on.argmin()].item() if others else None
    if others and (off not in (0, -1) or np.count_nonzero(given == off) < others):
        found = ", ".join(f"{value:g}" for value in np.unique(given)[-5:])
        raise ValueError(
            f"Patterns must be all ±1, all 0/1 or booleans, but these hold {found}. "
            f"Compare grey levels with a threshold first, as in `images > 0.5`."
        )
    states = SIGNS.take(on.view(np.uint8))
    return states, Form(given.shape, given.dtype, None if off is None else int(off))


def overlap(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    """For each pair of patterns: 1 if equal, about 0 if unrelated, −1 if opposite.

    Both are stacks. For two pictures, write `overlap([first], [second])`.
    """
    products = signs(first)[0] * signs(second)[0]
    return (
        np.atleast_2d(products)
        .reshape(len(np.atleast_2d(products)), -1)
        .mean(axis=1, dtype=float)
    )

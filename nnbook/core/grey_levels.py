"""Noticing pictures whose grey levels are in another range than a model learned.

A picture from 0 to 1 could also be a very dark one from 0 to 255, so it is refused and
not converted. A few rows of each batch are enough to tell.
"""

from typing import NamedTuple, Self

import numpy as np

FEWEST_PIXELS, WHITEST = 16, 65_535  # other rows cannot be flattened pictures
BRIGHT_PIXELS = 4  # a picture's white is a level that this many of its pixels reach
APART = 10  # noise and dimming change white by a smaller factor than another range does
WHITES = (2, 256)  # fractions lie below the first, and bytes below the second


def _sample(rows: np.ndarray, count: int) -> np.ndarray:
    return rows[:: len(rows) // count + 1]


def _whites(rows: np.ndarray) -> np.ndarray:
    """The white of each row that is not blank."""
    rank = min(BRIGHT_PIXELS, rows.shape[1])
    whites = np.partition(np.abs(rows), -rank)[:, -rank]
    return whites[whites > 0]


class GreyLevels(NamedTuple):
    """The black of the training pictures, and the least and greatest of their whites."""

    black: float
    dimmest: float
    white: float

    @classmethod
    def of(cls, rows: np.ndarray, are_images: bool) -> Self | None:
        """The levels of these rows, unless they cannot be pictures or are all blank."""
        if not are_images and rows.shape[1] < FEWEST_PIXELS:
            return None
        sample = _sample(rows, 128)
        black, whites = min(float(sample.min()), 0), _whites(sample)
        if not whites.size or not (
            are_images or -1 <= black <= sample.max() <= WHITEST
        ):
            return None
        dimmest = np.partition(whites, len(whites) // 10)[len(whites) // 10]
        return cls(black, float(dimmest), float(whites.max()))

    def check(self, rows: np.ndarray, are_images: bool) -> None:
        sample = _sample(rows, 16)
        low, high = float(sample.min()), float(sample.max())
        if low >= self.black and self.dimmest / APART <= high <= self.white * APART:
            return
        if not (whites := _whites(sample)).size:
            return
        white = np.median(whites)
        too_bright = white > APART * self.white
        too_dark = white < self.dimmest / APART and any(
            white < limit <= self.dimmest for limit in WHITES
        )
        # Noise puts single pixels below black, but not whole pictures.
        below_black = are_images and sample.mean() < self.black - self.white / 20
        if too_bright or too_dark or below_black:
            raise ValueError(
                f"X has values from {low:.4g} to {high:.4g}, but the model learned from "
                f"values from {self.black:.4g} to about {self.white:.4g}. Give it the "
                f"same range of grey levels, or the same units, as in training."
            )

"""The cognitron of 1975: local windows and local competition, but no shared weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import ClassVar

import numpy as np
from scipy.ndimage import generate_binary_structure, iterate_structure, maximum_filter

from nnbook.core.grid import Grid
from nnbook.core.images import ink
from nnbook.core.parameters import COUNT, Allowed
from nnbook.models.neocognitron.fields import envelope
from nnbook.models.neocognitron.shunting import SelfOrganising, shunt
from nnbook.models.neocognitron.windows import as_maps, windows

WINDOW, SURROUND = Grid(5, padding=2), Grid(7, padding=3)
RIVALS = iterate_structure(generate_binary_structure(2, 1), 2)  # a diamond of 13 cells
SILENT_STEP, WINNER_STEP = 2, 16


@dataclass
class LocalLayer:
    """A sheet of cells, each with its own weights: W is (height, width, 25)."""

    W: np.ndarray
    b: np.ndarray

    def cells(self, maps: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each cell's window x, its inhibitory input v = c·x, and its output."""
        x = as_maps(windows(maps, WINDOW), len(maps))
        v = x @ envelope(5, 2)
        return x, v, shunt(np.vecdot(self.W, x), self.b * v)

    def reinforce(self, x: np.ndarray, v: np.ndarray, o: np.ndarray) -> None:
        """A cell learns if no rival is more active: slowly, if all of them are silent."""
        c, strongest = envelope(5, 2), maximum_filter(o, footprint=RIVALS)
        silent, wins = strongest == 0, (o == strongest) & (o > 0)
        self.W[silent] += SILENT_STEP * c * x[silent]
        self.b[silent] += SILENT_STEP * v[silent]
        self.W[wins] += WINNER_STEP * c * x[wins]
        self.b[wins] += WINNER_STEP * (x[wins] ** 2 @ c) / (2 * v[wins])

    def learn(self, maps: np.ndarray) -> np.ndarray:
        x, v, o = self.cells(maps)
        self.reinforce(x[0], v[0], o[0])
        return _sharpen(o)

    def respond(self, maps: np.ndarray) -> np.ndarray:
        return _sharpen(self.cells(maps)[2])


def _sharpen(o: np.ndarray) -> np.ndarray:
    """Each output, inhibited by the average of those around it."""
    maps = o[..., None]
    around = envelope(7, 3) @ windows(maps, SURROUND)
    return shunt(maps, as_maps(around[:, None], len(maps)))


class Cognitron(SelfOrganising):
    """Sheets of cells that become selective for the pictures shown, where they are shown.

    It takes a stack of line drawings, in either polarity, and no labels.

    Parameters
    ----------
    depth : int
        The number of sheets, each with a cell for every pixel.
    max_epochs : int
        How often each picture is shown.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {"depth": COUNT, "max_epochs": COUNT}

    def __init__(self, depth: int = 3, *, max_epochs: int = 20) -> None:
        self.depth = depth
        self.max_epochs = max_epochs

    def _retina(self, images: np.ndarray) -> np.ndarray:
        return ink(images)[..., None]

    def _lessons(self, maps: np.ndarray) -> Iterator[np.ndarray]:
        shape = maps.shape[1:3]
        self.layers_ = [
            LocalLayer(np.zeros((*shape, 25)), np.zeros(shape))
            for _ in range(self.depth)
        ]
        return repeat(maps)

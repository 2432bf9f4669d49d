"""The cells of the later neocognitron. Maps are (N, height, width, planes)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nnbook.core.distances import directions
from nnbook.core.grid import Grid
from nnbook.models.neocognitron.fields import blur
from nnbook.models.neocognitron.windows import as_maps, windows

WINDOW = Grid(3, padding=1)
ORIENTATIONS = 12


def contrast(images: np.ndarray) -> np.ndarray:
    """Two planes: how much lighter each spot is than its surround, and how much darker."""
    maps, white = images[..., None], np.ones_like(images[:1, ..., None])
    centre, surround = (blur(maps, h) / blur(white, h) for h in (0.8, 1.4))
    difference = centre - surround
    # On plain paper the typical difference is speckle, which must not pass for edges.
    speckle = np.median(np.abs(difference).reshape(len(maps), -1), axis=1)
    both = np.concatenate([difference, -difference], axis=3)
    return np.maximum(both - speckle[:, None, None, None], 0)


def simple_cells(
    maps: np.ndarray, W: np.ndarray, c: np.ndarray, theta: float, rivalry: float = 0
) -> np.ndarray:
    """[e − θv]₊ with e = v cos α; rivals raise θv to a share of the largest e there."""
    e = (W * np.sqrt(c).repeat(maps.shape[3])) @ windows(maps, WINDOW)
    v = np.sqrt(c @ windows((maps**2).sum(axis=3, keepdims=True), WINDOW))[:, None]
    e -= np.maximum(theta * v, rivalry * e.max(axis=1, keepdims=True))
    return as_maps(np.maximum(e, 0, out=e), len(maps))


def complex_cells(S: np.ndarray, width: float, surround: float = 0) -> np.ndarray:
    """The root of a local average of each plane, less a wider one, at every other place."""
    average = blur(S, width, stride=2)
    if surround:
        average = np.maximum(average - surround * blur(S, 2 * width, stride=2), 0)
    return np.sqrt(average)


def weighted_windows(maps: np.ndarray, c: np.ndarray) -> np.ndarray:
    """√c x for each window x, as (N, height, width, window): what an S-cell can learn."""
    weights = np.sqrt(c, dtype=maps.dtype).repeat(maps.shape[3])
    return as_maps(windows(maps, WINDOW), len(maps)) * weights


def templates_at(
    maps: np.ndarray, c: np.ndarray, places: Sequence[tuple[int, int]]
) -> np.ndarray:
    """Unit templates from one look at each example's window at each (row, column)."""
    rows, columns = np.transpose(places)
    return directions(np.concatenate(weighted_windows(maps, c)[:, rows, columns]))


def edge_templates(c: np.ndarray) -> np.ndarray:
    """What an S-cell learns from one look at a straight edge, for each direction."""
    angles = 2 * np.pi * np.arange(ORIENTATIONS)[:, None, None] / ORIENTATIONS
    down, across = np.indices((15, 15)) - 7
    edges = np.clip(0.5 + np.cos(angles) * across + np.sin(angles) * down, 0, 1)
    return templates_at(contrast(edges), c, [(7, 7)])


@dataclass
class Stage:
    """Planes of S-cells, each with a unit row of W, and the C-cells that read them."""

    W: np.ndarray
    c: np.ndarray  # for each of the nine places in a window
    theta: float
    rivalry: float = 0
    width: float = 1.1
    surround: float = 0

    def respond(self, maps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The outputs of the S-cells, and of the C-cells."""
        W, c = self.W.astype(maps.dtype), self.c.astype(maps.dtype)
        S = simple_cells(maps, W, c, self.theta, self.rivalry)
        return S, complex_cells(S, self.width, self.surround)

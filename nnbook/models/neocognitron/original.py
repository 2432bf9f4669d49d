"""The neocognitron of 1980, with the paper's sizes, selectivities and steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from nnbook.core.grid import Grid
from nnbook.core.images import ink, resize
from nnbook.core.parameters import COUNT, POSITIVE, WHOLE, Allowed, random_generator
from nnbook.models.neocognitron.fields import envelope, falloff, spread
from nnbook.models.neocognitron.shunting import SelfOrganising, shunt
from nnbook.models.neocognitron.windows import as_maps, windows

RETINA, SIDE = 16, 5


class Wiring(NamedTuple):
    padding: int
    s_side: int
    c_side: int
    stride: int
    gamma: float
    gain: float  # of the links from S to C, which the paper leaves open


WIRINGS = (
    Wiring(2, 16, 10, 2, 1, 0.5),
    Wiring(1, 8, 6, 1, 16, 0.2),
    Wiring(0, 2, 1, 1, 16, 1),
)


def seed_cells(S: np.ndarray) -> Iterator[tuple[int, int, int]]:
    """Row, column and plane of each cell in S that may learn: at most one a plane."""
    side, strongest = min(SIDE, len(S)), S.max(axis=2)
    columns = sliding_window_view(strongest, (side, side))
    best = columns.reshape(*columns.shape[:2], -1).argmax(axis=2)
    i, j = np.indices(best.shape) + np.array(np.divmod(best, side))
    k = S.argmax(axis=2)[i, j]
    candidates = np.zeros_like(S)
    candidates[i, j, k] = S[i, j, k]
    for plane in np.flatnonzero(candidates.any(axis=(0, 1))):
        yield *divmod(int(candidates[..., plane].argmax()), len(S)), int(plane)


@dataclass
class Module:
    """Planes of S-cells, with W of (planes, window), and the C-cells that read them."""

    W: np.ndarray
    b: np.ndarray
    c: np.ndarray
    r: float
    wiring: Wiring

    def s_cells(self, x: np.ndarray, v: np.ndarray) -> np.ndarray:
        """r [(1 + w·x)/(1 + θbv) − 1]₊ with θ = r/(1 + r), for each window x."""
        theta = self.r / (1 + self.r)
        return self.r * shunt(self.W @ x, theta * self.b[:, None] * v[:, None])

    def c_cells(self, S: np.ndarray) -> np.ndarray:
        """Nearby S-cells of one plane excite, and the mean of all planes inhibits."""
        d = falloff(
            self.wiring.s_side, self.wiring.c_side, self.wiring.stride, 1.3, SIDE / 2
        )
        excitation = self.wiring.gain * spread(S, d, d)
        z = shunt(excitation, excitation.mean(axis=3, keepdims=True))
        return z / (0.5 + z)

    def learn(self, maps: np.ndarray) -> np.ndarray:
        """w ← w + γcx and b ← b + γv at each seed cell, for its whole plane."""
        x, v = self._inputs(maps)
        S = as_maps(self.s_cells(x, v), 1)
        for i, j, k in seed_cells(S[0]):
            self.W[k] += self.wiring.gamma * self.c * x[i, :, j]
            self.b[k] += self.wiring.gamma * v[i, j]
        return self.c_cells(S)

    def respond(self, maps: np.ndarray) -> np.ndarray:
        return self.c_cells(as_maps(self.s_cells(*self._inputs(maps)), len(maps)))

    def _inputs(self, maps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each window x, and its inhibitory cell v = √(Σ c x²)."""
        x = windows(maps, Grid(SIDE, padding=self.wiring.padding))
        return x, np.sqrt(self.c @ x**2)


def _new_module(planes: int, inputs: int, r: float, wiring: Wiring) -> Module:
    """Weak weights, with each plane leaning a little to a line at its own angle."""
    angles = np.pi * np.arange(planes)[:, None] / planes
    down, across = np.indices((SIDE, SIDE)).reshape(2, -1) - SIDE // 2
    lines = np.exp(-((np.cos(angles) * across + np.sin(angles) * down) ** 2))
    c = envelope(SIDE, 3, inputs)
    W = 0.003 * c * (1 + np.repeat(lines, inputs, axis=1))
    return Module(W, np.zeros(planes), c, r, wiring)


class Neocognitron1980(SelfOrganising):
    """Three stages that give each of a few line drawings an output cell, with no labels.

    Images in either polarity are resized to 16 × 16. For a classifier, see `Neocognitron`.

    Parameters
    ----------
    planes : int
        The planes in each stage, and so the number of output cells.
    selectivity : three numbers
        r in each stage. An S-cell fires for a cosine above r/(1 + r).
    shift : int
        Each picture is shown moved at random, by up to this many pixels each way.
    max_epochs : int
        How often each picture is shown.
    random_state : int, numpy.random.Generator or None
        The seed for the shifts.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {
        "planes": COUNT,
        "selectivity": Allowed(
            "three numbers above 0",
            lambda v: np.shape(v) == (3,) and all(map(POSITIVE.accepts, v)),
        ),
        "shift": WHOLE,
        "max_epochs": COUNT,
    }

    def __init__(
        self,
        planes: int = 24,
        *,
        selectivity: tuple[float, float, float] = (4, 1.5, 1.5),
        shift: int = 2,
        max_epochs: int = 20,
        random_state: Any = None,
    ) -> None:
        self.planes = planes
        self.selectivity = selectivity
        self.shift = shift
        self.max_epochs = max_epochs
        self.random_state = random_state

    def _retina(self, images: np.ndarray) -> np.ndarray:
        return resize(ink(images), (RETINA, RETINA))[..., None]

    def _lessons(self, maps: np.ndarray) -> Iterator[np.ndarray]:
        rng, inputs = random_generator(self.random_state), (1, self.planes, self.planes)
        self.layers_ = [
            _new_module(self.planes, *each)
            for each in zip(inputs, self.selectivity, WIRINGS, strict=True)
        ]
        margin = [(0, 0), *2 * [(self.shift, self.shift)], (0, 0)]
        views = sliding_window_view(
            np.pad(maps, margin), maps.shape[1:], axis=(1, 2, 3)
        )
        while True:
            down, across = rng.integers(2 * self.shift + 1, size=(2, len(maps)))
            yield views[np.arange(len(maps)), down, across, 0]

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The number of the most active output cell, or −1 if all are silent."""
        outputs = self.transform(X)
        return np.where(outputs.any(axis=1), outputs.argmax(axis=1), -1)

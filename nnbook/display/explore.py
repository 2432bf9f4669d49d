"""Figures with sliders, live under a kernel and drawn in advance for the book."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from IPython.display import display
from matplotlib.figure import Figure

from nnbook.display import STATIC_PAGE
from nnbook.display.frames import Frames
from nnbook.display.player import Player
from nnbook.display.widget import LiveFigure


def explore(draw: Callable[..., Figure], /, **grid: Iterable[Any]) -> None:
    """Show the figure that `draw` returns, with a slider for each keyword.

    Each keyword lists the values of one of `draw`'s parameters. A slider starts at that
    parameter's default, if it has one. The docstring of `draw` is the figure's
    alternative text. For the built book every combination is drawn in advance, and
    more than 200 are refused.
    """
    frames = Frames(draw, grid)
    display(Player(frames) if os.environ.get(STATIC_PAGE) else LiveFigure(frames))

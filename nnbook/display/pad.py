"""A square to draw in. Without a kernel, the page shows an example in its place."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from anywidget import AnyWidget
from IPython.display import display
from ipywidgets import VBox
from matplotlib.figure import Figure
from traitlets import Float, Int, List

from nnbook.data import draw_strokes
from nnbook.display import STATIC_PAGE
from nnbook.display.frames import rasterise
from nnbook.display.widget import Redrawn, show_live

Strokes = Sequence[Sequence[float]]


class Canvas(AnyWidget):
    """Reports its lines as `draw_strokes` takes them, whenever the pen is lifted."""

    _esm = Path(__file__).with_name("pad.js").read_text(encoding="utf-8")
    strokes: Strokes = List().tag(sync=True)  # type: ignore[assignment]
    size = Int().tag(sync=True)
    pen = Float().tag(sync=True)


class DrawingPad(VBox):
    def __init__(
        self,
        respond: Callable[[np.ndarray], Figure],
        example: Strokes,
        size: int,
        pen: float,
    ) -> None:
        self.canvas = Canvas(strokes=list(map(list, example)), size=size, pen=pen)
        self.answer = Redrawn(
            lambda: rasterise(respond(draw_strokes(self.canvas.strokes, size, pen)))
        )
        self.canvas.observe(self._answer, "strokes")
        super().__init__([self.canvas, self.answer])

    def _answer(self, change: Any) -> None:
        if change.new:
            self.answer.refresh(change)
        # A network would name a class even for an empty pad.
        self.answer.layout.visibility = "visible" if change.new else "hidden"


def drawing_pad(
    respond: Callable[[np.ndarray], Figure],
    example: Strokes,
    size: int = 28,
    pen: float = 2.4,
) -> None:
    """Show a pad, and below it the figure that `respond` returns for what is drawn.

    `respond` gets a light-on-dark picture of `size` × `size`, with lines `pen` pixels
    wide. The pad starts with the `example`, given as for `nnbook.data.draw_strokes`.
    """
    if os.environ.get(STATIC_PAGE):
        display(respond(draw_strokes(example, size, pen)))
    else:
        pad = DrawingPad(respond, example, size, pen)
        show_live(pad, pad.answer)

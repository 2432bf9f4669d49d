"""Every figure as an SVG file, numbered as in the book, for slides."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from IPython.display import display
from joblib import cpu_count
from matplotlib.figure import Figure
from tqdm import tqdm

from nnbook.display.frames import Frames
from nnbook.notebooks import MOST_KERNELS, chapter_number, run_on_one_core

SVG = "image/svg+xml"
# Runs after a chapter's imports, so that its sliders and pads give way to stills.
DRAW_IN_SVG = """
import os
from matplotlib_inline.backend_inline import set_matplotlib_formats
from nnbook.display import STATIC_PAGE
from nnbook.export.figures import still as explore

os.environ[STATIC_PAGE] = "1"
set_matplotlib_formats("svg", dpi=200)
"""


def still(draw: Callable[..., Figure], /, **grid: Iterable[Any]) -> None:
    """As `explore`, but show only the figure at which the sliders start."""
    frames = Frames(draw, grid)
    display(frames.figure(frames.start))


def _export_chapter(chapter: Path, folder: Path) -> None:
    notebook = nbformat.read(chapter, as_version=4)
    cells = [c for c in notebook.cells if c.cell_type == "code"]
    imports = next(k for k, c in enumerate(cells) if "setup_notebook()" in c.source)
    cells.insert(imports + 1, nbformat.v4.new_code_cell(DRAW_IN_SVG))
    notebook.cells = cells
    run_on_one_core(notebook, chapter.parent)
    folder.mkdir(parents=True, exist_ok=True)
    for outdated in folder.glob("[0-9]*.svg"):
        outdated.unlink()
    captions: list[str] = []
    for cell in cells:
        if figure := cell.metadata.get("mystnb", {}).get("figure"):
            number = f"{chapter_number(chapter)}.{len(captions) + 1}"
            name = f"{number}-{figure['name'].removeprefix('fig-')}.svg"
            shown = [output.get("data", {}) for output in cell.outputs]
            (svg,) = (data[SVG] for data in shown if SVG in data)
            (folder / name).write_text(svg, encoding="utf-8")
            captions.append(f"- [Fig. {number}]({name}): {figure['caption']}\n")
    (folder / "captions.md").write_text("".join(captions), encoding="utf-8")


def export_figures(chapters: Sequence[Path], folder: Path) -> None:
    """Run the chapters, and give each a subfolder with its figures and their captions."""
    with ThreadPoolExecutor(min(cpu_count(), MOST_KERNELS)) as pool:
        done = pool.map(lambda c: _export_chapter(c, folder / c.stem), chapters)
        list(tqdm(done, total=len(chapters), unit="chapter", leave=False))

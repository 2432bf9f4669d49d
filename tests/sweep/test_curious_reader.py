"""Every chapter as a curious reader runs it. This is slow: run `pytest tests/sweep`."""

import copy
import os
import re

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from tests.project import CHAPTERS, read

each_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
SEED = re.compile(r"(random_state=|seed=|default_rng\()(\d+)")
EPOCHS = re.compile(r"(max_epochs=)(\d+)")
TIMED = re.compile(r"perf_counter|timeit|seconds")
MOVE_EVERY_SLIDER = """
import gc
from nnbook.display.widget import LiveFigure

for _figure in [thing for thing in gc.get_objects() if type(thing) is LiveFigure]:
    for _slider in _figure.sliders:
        for _slider.index in range(len(_slider.options)):
            assert not _figure.error.value, (_figure.frames.description, _figure.error.value)
"""


def run(notebook, folder):
    client = NotebookClient(notebook, timeout=900, store_widget_state=False)
    client.execute(cwd=folder, env=os.environ | {"TQDM_DISABLE": "1"})


def is_open(cell):
    return cell.cell_type == "code" and "remove-cell" not in cell.metadata.get(
        "tags", []
    )


def shown(cell):
    kinds = "image/png", "text/html", "text/markdown"
    text = "".join(output.get("text", "") for output in cell.outputs)
    return text, [
        o.data.get(kind) for o in cell.outputs if "data" in o for kind in kinds
    ]


@each_chapter
def test_any_cell_run_again_shows_the_same(chapter, tmp_path):
    notebook = read(chapter)
    first = [cell for cell in notebook.cells if cell.cell_type == "code"]
    again = copy.deepcopy(first)
    notebook.cells = (
        first + again[::-1]
    )  # so that each has had the later ones run first
    run(notebook, tmp_path)
    for before, after in zip(first, again, strict=True):
        assert "Note: your result" not in shown(after)[0], after.source
        assert TIMED.search(before.source) or shown(before) == shown(after), (
            after.source
        )


@each_chapter
@pytest.mark.parametrize(
    ("shift", "share"), [(1, 1), (7, 0.3)], ids=["seeds", "epochs too"]
)
def test_other_settings_run_to_the_end_with_working_sliders(
    chapter, shift, share, tmp_path
):
    notebook = read(chapter)
    for cell in filter(is_open, notebook.cells):
        source = SEED.sub(lambda m: f"{m[1]}{int(m[2]) + shift}", cell.source)
        cell.source = EPOCHS.sub(
            lambda m: f"{m[1]}{max(1, round(int(m[2]) * share))}", source
        )
    notebook.cells.append(new_code_cell(MOVE_EVERY_SLIDER))
    run(notebook, tmp_path)
    assert notebook.cells[-1].execution_count

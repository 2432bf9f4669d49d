import os
from pathlib import Path

import nbformat
import pytest
from hypothesis import settings
from nbval.plugin import IPyNbCell

from tests.project import CHAPTERS

settings.register_profile(
    "book", derandomize=True, max_examples=30, deadline=None, database=None
)
settings.load_profile("book")

collect_ignore = ["sweep"]  # it runs only when named

# A figure that reads a variable which a later cell reuses would come back different.
MOVE_EVERY_SLIDER = """
import gc
from nnbook.display.widget import LiveFigure

_figures = [thing for thing in gc.get_objects() if type(thing) is LiveFigure]
assert len(_figures) >= 2
for _figure in _figures:
    _first, _name = _figure.picture.value, _figure.frames.description
    for _slider in _figure.sliders:
        _start, _seen = _slider.index, set()
        for _slider.index in (0, len(_slider.options) - 1, _start):
            assert not _figure.error.value, _figure.error.value
            _seen.add(bytes(_figure.picture.value))
        assert len(_seen) > 1, f"{_slider.description} changes nothing in: {_name}"
        assert _figure.picture.value == _first, f"Changed by a later cell: {_name}"
"""


def pytest_collection_modifyitems(items):
    """After a chapter's last cell, try in the same kernel what nbval cannot see."""
    for last in {item.path: item for item in items if item.path in CHAPTERS}.values():
        sliders = IPyNbCell.from_parent(
            last.parent,
            name="Every slider still works",
            cell_num=last.cell_num + 1,
            cell=nbformat.v4.new_code_cell(MOVE_EVERY_SLIDER),
            options=last.options,
        )
        items.insert(items.index(last) + 1, sliders)


@pytest.fixture(scope="session")
def outside_data():
    """A folder of reference files that are not ours to distribute; see docs/data.md."""
    if not (folder := os.environ.get("NNBOOK_TEST_DATA")):
        pytest.skip("NNBOOK_TEST_DATA does not name a folder of reference data")
    return Path(folder)

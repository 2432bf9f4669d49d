"""Each chapter as a notebook for students: no solutions, and a place for each answer."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from nnbook.export.record import authors_cells, has_tag
from nnbook.sphinxext.plain import blocks, plain_notebook


def _with_places_for_answers(cells: Sequence[Any]) -> Iterator[Any]:
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        parts = blocks(cell.source) if cell.cell_type == "markdown" else []
        if not (exercise := next((p for p in parts if p.kind == "exercise"), None)):
            yield cell
            continue
        yield new_markdown_cell(exercise.source)  # and nothing written beside it
        if exercise.title.startswith("Predict"):
            yield new_markdown_cell("*Your prediction, and your reason:*")
            yield new_code_cell()
        elif not (following and has_tag(following, "exercise")):
            yield new_markdown_cell("*Your answer:*")


def handout(chapter: Path) -> tuple[Any, list[str]]:
    """The notebook, and notes on what it does not take from the chapter."""
    cells, notes = authors_cells(chapter)
    return plain_notebook(chapter, _with_places_for_answers(cells)), notes


def export_handouts(chapters: Sequence[Path], folder: Path) -> None:
    """Write one notebook for each chapter, unless that would replace someone's work."""
    texts = {}
    for chapter in chapters:
        notebook, notes = handout(chapter)
        for note in notes:
            print(note)
        texts[folder / chapter.name] = nbformat.writes(notebook) + "\n"
    for path, text in texts.items():
        if path.exists() and path.read_text(encoding="utf-8") != text:
            raise FileExistsError(
                f"{path} differs from a fresh handout, and may hold answers. Move or "
                f"delete it first."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")

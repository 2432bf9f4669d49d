"""The record of which cells are the authors', and of what they left for the student.

A chapter cannot say so itself, because a lecturer who works through it saves answers in
it. The record lists the ids of a chapter's cells, and the text of those in the section of
exercises that hold code. A test keeps it in step with the chapters.
"""

import re
from itertools import dropwhile
from pathlib import Path
from typing import Any

import nbformat
import yaml

RECORD = "handouts.yml"
HEADER = (
    "# The cells that go into handouts. Written by `python -m nnbook.export refresh`.\n"
)
IF_MEANT = "If the change is meant for students, run `python -m nnbook.export refresh`."


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> Any:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def has_tag(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def _shown_cells(chapter: Path) -> list[Any]:
    """Solutions and the checks of the text's numbers would give answers away."""
    return [
        cell
        for cell in nbformat.read(chapter, as_version=4).cells
        if not has_tag(cell, "remove-cell") and "```{solution}" not in cell.source
    ]


def _refuse_answers(chapter: Path, cells: list[Any]) -> None:
    """Each exercise's function must be defined once, by a stub that is still a stub."""
    for stub in (cell for cell in cells if has_tag(cell, "exercise")):
        for name in re.findall(r"^check\((\w+)", stub.source, re.M):
            defines = re.compile(rf"^(def|class) {name}\b|^{name} *=", re.M)
            count = sum(len(defines.findall(cell.source)) for cell in cells)
            if count > 1 or "raise NotImplementedError" not in stub.source:
                raise ValueError(f"{chapter} holds an answer for {name}. Remove it.")


def _entry(chapter: Path) -> dict[str, Any]:
    cells = _shown_cells(chapter)
    _refuse_answers(chapter, cells)
    exercises = dropwhile(lambda cell: "## Exercises" not in cell.source, cells)
    return {
        "cells": " ".join(cell.id for cell in cells),
        "stubs": {c.id: c.source for c in exercises if c.cell_type == "code"},
    }


def fresh_record(chapters: list[Path]) -> tuple[Path, str]:
    """The record's file, and the text that it should have."""
    entries = {chapter.name: _entry(chapter) for chapter in chapters}
    text = yaml.dump(entries, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
    return chapters[0].with_name(RECORD), HEADER + text


def authors_cells(chapter: Path) -> tuple[list[Any], list[str]]:
    """The recorded cells with their stubs restored, and a note on each that was not."""
    record = yaml.safe_load(chapter.with_name(RECORD).read_text(encoding="utf-8"))
    if not (entry := record.get(chapter.name)):
        raise ValueError(f"{chapter} is not in {RECORD}. {IF_MEANT}")
    present = {cell.id: cell for cell in _shown_cells(chapter)}
    if lost := set(ids := entry["cells"].split()) - set(present):
        raise ValueError(f"{chapter} has lost {len(lost)} of its cells. {IF_MEANT}")
    cells, notes = [present.pop(name) for name in ids], []
    for cell in cells:
        if cell.source != (stub := entry["stubs"].get(cell.id, cell.source)):
            cell.source = stub
            notes.append(f"restored {_opening(cell)}")
    notes += [f"left out {_opening(c)}" for c in present.values() if c.source.strip()]
    _refuse_answers(chapter, cells)
    return cells, [f"{chapter.name}: {note}" for note in notes]


def _opening(cell: Any) -> str:
    return f"the cell that begins {cell.source.strip().splitlines()[0][:40]!a}"

"""From a workbook to a grid of cells."""

import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np
import pandas as pd
import python_calamine as calamine

from nnbook.data import table_limits as limits
from nnbook.data.table_cells import fold, spell
from nnbook.data.table_layout import HEAD, Grid, Hints, find_header

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    """Told by the first bytes, since many programs give text files the suffix .xls."""
    return content.startswith((ZIP, OLD_EXCEL))


def read_workbook(content: bytes, hints: Hints, sheet: str | None) -> Grid:
    """The cells below the header, in the sheet named or in the only one that fits."""
    try:
        return _read(content, hints, sheet)
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"The file cannot be read as a workbook: {error}") from None


def _read(content: bytes, hints: Hints, sheet: str | None) -> Grid:
    if content.startswith(ZIP):
        _check_archive(zipfile.ZipFile(io.BytesIO(content)))
    book = calamine.load_workbook(io.BytesIO(content))
    # calamine cannot tell which cells of an ods file are merged.
    merges = b"opendocument" not in content[:200]
    page = _choose_sheet(book, sheet, hints.target, merges)
    rows = [
        list(map(_plain_cell, row)) for row in page.to_python(skip_empty_area=False)
    ]
    for (first, column), (last, _) in page.merged_cell_ranges if merges else ():
        if first < len(rows) and column < len(rows[0]):
            for row in rows[first + 1 : last + 1]:
                row[column] = rows[first][column]
    top, names = find_header(
        [list(map(spell, row)) for row in rows[: hints.head]], hints
    )
    index = pd.RangeIndex(top + 1, len(rows) + 1)
    return Grid(pd.DataFrame(rows[top:], index, range(len(names))), names, set())


def _plain_cell(cell: Any) -> str | float:
    """A number, or text: truth values and dates are spelled as in a text file."""
    return cell if type(cell) in (float, int) else str(cell) or np.nan


def _check_archive(archive: zipfile.ZipFile) -> None:
    """Refuse a workbook before calamine sets aside memory for its whole range."""
    unpacked = sum(part.file_size for part in archive.infolist())
    limits.check(unpacked, limits.MOST_BYTES, "bytes when unpacked")
    for name in archive.namelist():
        if name == "content.xml" or re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            measure = _ods_range if name == "content.xml" else _xlsx_range
            cells = measure(archive.read(name))
            limits.check(
                cells, limits.MOST_WORKBOOK_CELLS, "cells in the range of one sheet"
            )


def _xlsx_range(xml: bytes) -> int:
    """Cells up to the last value. The range that a sheet claims includes empty ones."""
    filled = rb'<c r="%b"[^>/]*>'
    columns = set(re.findall(filled % rb"([A-Z]{1,3})\d+", xml))
    rows = set(re.findall(filled % rb"[A-Z]+(\d+)", xml))
    return max(map(_column_number, columns), default=0) * max(map(int, rows), default=0)


def _ods_range(xml: bytes) -> int:
    """The same for the largest sheet of an ods file, which writes equal neighbours once."""
    most = row = column = width = 0
    for tag in re.finditer(rb"<table:table(-row|-cell|)([ />][^<>]*)", xml):
        repeated = re.search(rb'-repeated="(\d+)"', tag[2])
        count = int(repeated[1]) if repeated else 1
        if not tag[1]:
            row = width = 0
        elif tag[1] == b"-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in tag[2]:
                width = max(width, column)
                most = max(most, row * width)
    return most


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters)))


def _choose_sheet(
    book: Any, sheet: str | None, target: str | None, merges: bool
) -> Any:
    """The sheet named, or else the only one with the target, or the only one with a table."""
    pages = []
    for about in book.sheets_metadata:
        visible = about.visible == calamine.SheetVisibleEnum.Visible
        wanted = visible if sheet is None else fold(about.name) == fold(sheet)
        if wanted and about.typ == calamine.SheetTypeEnum.WorkSheet:
            page = book.get_sheet_by_name(about.name, load_merged_cells=merges)
            bottom, right = page.end or (0, 0)
            limits.check(
                (bottom + 1) * (right + 1), limits.MOST_WORKBOOK_CELLS, "cells"
            )
            pages.append(page)

    def has_target(page: Any) -> bool:
        words = (fold(cell) for row in page.to_python(nrows=HEAD) for cell in row)
        return target is not None and fold(target) in words

    pages = [page for page in pages if page.height] or pages[:1]
    pages = [page for page in pages if min(page.height, page.width) > 1] or pages
    pages = list(filter(has_target, pages)) or pages
    if len(pages) != 1:
        raise ValueError(
            f"Name one of the workbook's sheets, {book.sheet_names}, as in "
            f"sheet={book.sheet_names[0]!r}."
        )
    return pages[0]

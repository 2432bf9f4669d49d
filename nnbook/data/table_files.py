"""From a text file or a workbook to a grid of cells, within the limits on size."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import clevercsv
import numpy as np
import pandas as pd
import python_calamine as calamine

from nnbook.data.table_cells import fold, spell
from nnbook.data.table_layout import HEAD, Grid, Hints, find_header

MOST_BYTES = 256_000_000
MOST_CELLS = 50_000_000
MOST_WORKBOOK_CELLS = 5_000_000
MOST_COLUMNS = 50_000
# Left to choose among all that it knows, chardet takes "12 €" for DOS Hebrew.
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1258), 866, 874, 932, 949)),
    *("koi8-u", "mac-roman", "gb18030", "big5"),
]
USUAL_GAPS = ["", "NA", "NaN", "nan", "#N/A"]
CSV_ADVICE = "Correct the file, or name its separator, as in sep=';'."


def read_grid(
    path: Path, hints: Hints, sheet: str | None, sep: str | None, encoding: str | None
) -> Grid:
    """The cells below the header. The contents, not the name, tell a workbook from text."""
    _limit(path.stat().st_size, MOST_BYTES, "bytes")
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        try:
            return _read_workbook(content, hints, sheet)
        except (calamine.CalamineError, zipfile.BadZipFile, zlib.error) as error:
            raise ValueError(
                f"{path.name} cannot be read as a workbook: {error}"
            ) from None
    content = _as_utf8(content, encoding)
    try:
        return _read_text(content, hints, sep)
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            f"{path.name} has a row that is too long, or a quote that is never closed "
            f"({str(error).strip()}). {CSV_ADVICE}"
        ) from None


def _limit(size: int, most: int, what: str) -> None:
    if size > most:
        raise ValueError(
            f"The file has {size:,} {what}, and the limit is {most:,}. Save a part of it."
        )


def _as_utf8(content: bytes, encoding: str | None) -> bytes:
    if encoding is None:
        size = len(content) + 1
        guess = chardet.detect(content, max_bytes=size, include_encodings=ENCODINGS)
        encoding = guess["encoding"]
    try:
        text = content.decode(encoding or "utf-8")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"The file cannot be read as text ({error}). If it is a table, name its "
            f"encoding, as in encoding='cp1252'."
        ) from None
    # pandas would cut a cell short at a NUL.
    text = text.removeprefix("\ufeff").replace("\0", "")
    return (
        text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    ).encode()


def _read_text(content: bytes, hints: Hints, sep: str | None) -> Grid:
    if declared := re.match(rb'"?sep=([ -~\t])[^\w\n]*(?=\n)', content, re.IGNORECASE):
        sep, content = sep or declared[1].decode(), content[declared.end() :]
    sep = sep or _sniff(content)
    if len(sep) != 1:
        raise ValueError(f"sep must be one character, not {sep!r}.")
    head = [
        [spell(cell) for cell in row] for row in islice(_rows(content, sep), hints.head)
    ]
    width = max(map(len, head), default=0)
    _limit(width, MOST_COLUMNS, "columns")
    _limit(width * content.count(b"\n"), MOST_CELLS, "cells")
    if _has_row_names(head, quoted=sep != "," or content.startswith(b'"')):
        head[0].insert(0, "")
    head = [row + [""] * (width - len(row)) for row in head]
    top, names = find_header(head, hints)
    samples = [{row[k] for row in head[top:]} - {*USUAL_GAPS} for k in range(width)]
    codes = set(map(fold, hints.text))
    samples = [
        {"text"} if fold(n) in codes else s for n, s in zip(names, samples, strict=True)
    ]
    mark, marks = _decimal_mark(samples, hints.decimal, sep)
    plain = _plain_columns(samples, mark, _has_leading_zeros(content, sep))
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        cells = pd.read_csv(
            io.BytesIO(content),
            sep=sep,
            decimal=mark,
            skiprows=top,
            names=range(width),
            index_col=False,
            dtype={k: object for k in range(width) if k not in plain},
            na_values={k: USUAL_GAPS if k in plain else [""] for k in range(width)},
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )
    cells.index = pd.RangeIndex(top + 1, top + 1 + len(cells))

    def lengths() -> np.ndarray:
        return np.fromiter(map(len, _rows(content, sep)), int)

    return Grid(cells, names, marks, sep, lengths)


def _sniff(content: bytes) -> str:
    lines = content[:20_000].decode(errors="ignore").split("\n")
    dialect = clevercsv.Sniffer().sniff("\n".join(lines[:HEAD]), ",;\t|")
    if dialect is None:
        raise ValueError(
            f"The file is empty, or its separator is unclear. {CSV_ADVICE}"
        )
    return dialect.delimiter or ","


def _rows(content: bytes, sep: str) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(content), "utf-8")
    return csv.reader(lines, delimiter=sep, skipinitialspace=True)


def _has_row_names(head: list[list[str]], quoted: bool) -> bool:
    """R's write.table gives the row names no cell in the header.

    An unquoted decimal comma also makes rows longer, which `quoted` rules out.
    """
    rows = [row for row in head[1:] if row]
    return (
        quoted
        and len(head[0]) > 1
        and all(len(row) == len(head[0]) + 1 for row in rows)
        and any(row[-1] for row in rows)
        and len({row[0] for row in rows}) == len(rows)
    )


def _all_plain(sample: set[str], mark: str) -> bool:
    number = re.compile(
        rf"-?(0|[1-9]\d{{0,14}})([{mark}]\d+)?([eE][-+]?\d+)?", re.ASCII
    )
    return all(map(number.fullmatch, sample))


def _decimal_mark(
    samples: list[set[str]], decimal: str | None, sep: str
) -> tuple[str, set[str]]:
    """The mark that pandas may take as decimal, and the marks that the first rows prove."""
    could_be_thousands = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}").fullmatch
    marks = {
        mark
        for mark in ".,"
        for sample in samples
        if any(mark in cell and not could_be_thousands(cell) for cell in sample)
        and _all_plain(sample, mark)
    }
    likely = {decimal} if decimal else marks or ({"."} if sep == "," else set())
    # With a mark that no file has, pandas converts whole numbers only.
    return likely.copy().pop() if len(likely) == 1 else "\x01", marks


def _plain_columns(samples: list[set[str]], mark: str, leading_zeros: bool) -> set[int]:
    """The columns that pandas may convert. It leaves as text whatever it cannot."""
    return {
        k
        for k, sample in enumerate(samples)
        if sample
        and _all_plain(sample, mark)
        and (not leading_zeros or any(mark in cell for cell in sample))
    }


def _has_leading_zeros(content: bytes, sep: str) -> bool:
    """Whether some cell may start as "007" does, which pandas would read as 7."""
    everything, step = np.frombuffer(content, np.uint8), 2**18
    for start in range(0, len(content), step):
        piece = everything[start : start + step + 2]
        before = piece[:-2][(piece[1:-1] == ord("0")) & (piece[2:] - ord("0") < 10)]
        if np.isin(before, list(f'{sep}\n" '.encode())).any():
            return True
    return False


def _read_workbook(content: bytes, hints: Hints, sheet: str | None) -> Grid:
    if content.startswith(b"PK"):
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
    _limit(unpacked, MOST_BYTES, "bytes when unpacked")
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            # The range that a sheet claims is no guide: it includes empty, formatted cells.
            xml = archive.read(name)
            filled = rb'<c r="%b"[^>/]*>'
            columns = set(re.findall(filled % rb"([A-Z]{1,3})\d+", xml))
            height = max(map(int, re.findall(filled % rb"[A-Z]+(\d+)", xml)), default=0)
            width = max(map(_column_number, columns), default=0)
            _limit(
                width * height, MOST_WORKBOOK_CELLS, "cells in the range of one sheet"
            )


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
            _limit((bottom + 1) * (right + 1), MOST_WORKBOOK_CELLS, "cells")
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

"""From a CSV or TSV file to a grid of cells."""

import codecs
import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from inspect import signature
from itertools import islice
from typing import Any

import chardet
import clevercsv
import numpy as np
import pandas as pd

from nnbook.data import table_limits as limits
from nnbook.data.table_cells import fold, spell
from nnbook.data.table_layout import HEAD, Grid, Hints, find_header

# Left to choose among all that it knows, chardet takes "12 €" for DOS Hebrew.
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1257), 866, 874, 932, 949)),
    *("koi8-u", "mac-roman", "gb18030", "big5"),
]
# The chardet that Colab has takes no such list, and must be told to prefer cp1252.
GUESSING: dict[str, Any] = (
    {"include_encodings": ENCODINGS, "compat_names": False}
    if {"include_encodings", "compat_names"}
    <= {*signature(chardet.detect_all).parameters}
    else {"should_rename_legacy": True}
)
SAMPLE = 200_000  # bytes
# The commonest code page wins a close call.
ODDS: dict[str | None, float] = {"cp1252": 1.25}
# In East Asian encodings, a character's later bytes may be any of these, or a digit.
WORD = re.compile(rb"(?:[\x80-\xff]\d?|[@-~])+")
USUAL_GAPS = ["", "NA", "NaN", "nan", "#N/A"]
CSV_ADVICE = "Correct the file, or name its separator, as in sep=';'."


def read_text(
    content: bytes,
    hints: Hints,
    sep: str | None,
    encoding: str | None,
    notes: list[str],
) -> Grid:
    """The cells below the header. pandas converts the columns that start as plain numbers."""
    try:
        return _read(_as_utf8(content, encoding, notes), hints, sep)
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            f"The file has a row that is too long, or a quote that is never closed "
            f"({str(error).strip()}). {CSV_ADVICE}"
        ) from None


def _as_utf8(content: bytes, encoding: str | None, notes: list[str]) -> bytes:
    """The text in UTF-8 with plain line ends, and no NUL to make pandas cut a cell short."""
    if encoding or not content.isascii() or b"\0" in content:
        text = _decode(content, encoding, notes)
        content = text.removeprefix("\ufeff").replace("\0", "").encode()
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content


def _guess_encoding(content: bytes) -> str:
    # chardet judges by the start, so begin near the first byte that is not ASCII.
    start = int(np.argmax(np.frombuffer(content, np.uint8) > 127)) // 256 * 256
    sample = content[start : start + SAMPLE]
    # Its older versions miss both UTF-8 and unmarked UTF-16, which need no statistics.
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) / 8, 10 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    if not even + odd:
        with suppress(UnicodeError):
            codecs.getincrementaldecoder("utf-8")().decode(sample, len(sample) < SAMPLE)
            return "utf-8"
        # Its statistics are those of prose, which figures and repeated cells would drown.
        # UTF-16 and UTF-32, which hold NULs, cannot be cut at single bytes.
        header = content[: min(start, 256)]
        sample = b" ".join(dict.fromkeys(WORD.findall(header + b" " + sample)))
    guesses = chardet.detect_all(sample, ignore_threshold=True, **GUESSING)
    best = max(guesses, key=lambda g: g["confidence"] * ODDS.get(g["encoding"], 1))
    return best["encoding"] or "utf-8"


def _decode(content: bytes, encoding: str | None, notes: list[str]) -> str:
    used = encoding or _guess_encoding(content)
    try:
        text = content.decode(used)
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"The file cannot be read as text ({error}). If it is a table, name its "
            f"encoding, as in encoding='cp1252'."
        ) from None
    # Nothing in a file proves its code page: one byte is "ê" in French and "ę" in Polish.
    if (
        not encoding
        and "utf" not in used.lower()
        and (odd := re.search(r"[^\0-~]", text))
    ):
        notes.append(
            f"The file is not Unicode. It is read as {used}, which gives "
            f"{text[max(odd.start() - 10, 0) : odd.end() + 10]!r}. If that is wrong, name "
            f"the encoding, as in encoding='cp1252'."
        )
    return text


def _read(content: bytes, hints: Hints, sep: str | None) -> Grid:
    if declared := re.match(rb'"?sep=([ -~\t])[^\w\n]*(?=\n)', content, re.IGNORECASE):
        sep, content = sep or declared[1].decode(), content[declared.end() :]
    sep = sep or _sniff(content)
    if len(sep) != 1:
        raise ValueError(f"sep must be one character, not {sep!r}.")
    head = [
        [spell(cell) for cell in row] for row in islice(_rows(content, sep), hints.head)
    ]
    width = max(map(len, head), default=0)
    limits.check(width, limits.MOST_COLUMNS, "columns")
    limits.check(
        width * int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n"))),
        limits.MOST_CELLS,
        "cells",
    )
    if _has_row_names(head, quoted=sep != "," or content.startswith(b'"')):
        head[0].insert(0, "")
    head = [row + [""] * (width - len(row)) for row in head]
    top, names = find_header(head, hints)
    codes = set(map(fold, hints.text))
    samples = [
        set() if fold(name) in codes else {row[k] for row in head[top:]} - {*USUAL_GAPS}
        for k, name in enumerate(names)
    ]
    mark, marks = _decimal_mark(samples, hints.decimal, sep)
    plain = {
        k for k, sample in enumerate(samples) if sample and _all_plain(sample, mark)
    }
    whole = {k for k in plain if mark not in "".join(samples[k])}
    if whole and _has_leading_zeros(content, sep):
        plain -= whole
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
    return next(iter(likely)) if len(likely) == 1 else "\x01", marks


def _has_leading_zeros(content: bytes, sep: str) -> bool:
    """Whether some cell may start as "007" does, which pandas would read as 7."""
    everything, step = np.frombuffer(content, np.uint8), 2**18
    for start in range(0, len(content), step):
        piece = everything[start : start + step + 2]
        opens = np.logical_or.reduce([piece[:-2] == c for c in f'{sep}\n" '.encode()])
        if (opens & (piece[1:-1] == ord("0")) & (piece[2:] - ord("0") < 10)).any():
            return True
    return False

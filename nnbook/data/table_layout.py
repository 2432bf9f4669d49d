"""Where the table lies in a grid of cells: its header, and the rows that are not data.

Rows are numbered from 1, as a spreadsheet shows them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from nnbook.data.table_cells import fold, is_word, read_number, spell

HEAD = 100  # rows in which to look for the header, and at the other end for notes
TOTAL = re.compile(
    r"((grand |sub)?totals?|totale|sum|summe|suma|gesamt|razem|average|mean|итого|всего"
    r"|сумма|разом|всього|усього|сума|合计|合計)( ?[:(].*)?"
)
REMARK = re.compile(r"[#*`(].*|.*:( .*)?|\S+ \S+ \S+ .*")
COLUMN_ADVICE = "If these are not the file's headers, set header=, sep= or encoding=."
HEADER_ADVICE = (
    "Give the header's row, as in header=1, or header=False if there is none."
)


@dataclass
class Hints:
    """What the caller of `load_table` said about the header and the columns."""

    target: str | None
    text: list[str]
    header: int | None
    names: Sequence[str] | None
    decimal: str | None

    @property
    def head(self) -> int:
        """How many rows to look at before reading the rest."""
        return HEAD + max(self.header or 0, 0)


@dataclass
class Grid:
    """The cells below the header, indexed by row number, and a name or "" for each column."""

    cells: pd.DataFrame
    names: list[str]
    marks: set[str]  # decimal marks seen in columns that are already converted
    sep: str | None = None
    lengths: Callable[[], np.ndarray] | None = None  # of the rows of a text file


def find_column(name: str, names: list[str], advice: str = COLUMN_ADVICE) -> str:
    """The header that `name` means, whatever its capitals and spaces."""
    found = [name] if name in names else [n for n in names if fold(n) == fold(name)]
    if len(found) > 1:
        raise ValueError(
            f"{name!r} could be any of {found}. Spell it as the file does."
        )
    if not found:
        raise ValueError(f"There is no column {name!r} among {names[:50]}. {advice}")
    return found[0]


def find_left_out(leave_out: Iterable[str], names: list[str]) -> set[str]:
    """The headers of the columns to leave out."""
    advice = (
        "Correct it in leave_out (LEAVE_OUT in chapter 12), or take it off that list."
    )
    return {find_column(name, names, advice) for name in leave_out}


def find_header(head: list[list[str]], hints: Hints) -> tuple[int, list[str]]:
    """The header's row, or 0 if there is none, and the names of the columns."""
    if not any(map(any, head)):
        raise ValueError("The file is empty.")
    if hints.header is False:
        top, columns = 0, zip(*head, strict=True)
        names = [f"column {k}" if any(c) else "" for k, c in enumerate(columns, 1)]
    else:
        top = (
            _guess_header(head, hints.target) if hints.header is None else hints.header
        )
        if not (1 <= top <= len(head) and any(head[top - 1])):
            raise ValueError(f"Row {top} is empty. Rows count from 1. {HEADER_ADVICE}")
        names = head[top - 1]
    if hints.names is None:
        return top, names
    used = [
        k for k, name in enumerate(names) if name or any(row[k] for row in head[top:])
    ]
    if len(used) != len(hints.names):
        raise ValueError(
            f"names has {len(hints.names)} entries for {len(used)} columns."
        )
    given = dict(zip(used, map(spell, hints.names), strict=True))
    return top, [given.get(k, "") for k in range(len(names))]


def _guess_header(head: list[list[str]], target: str | None) -> int:
    """The first row that has a cell over every column of data, as titles and notes do not."""
    filled = np.array([list(map(bool, row)) for row in head])
    wide = np.flatnonzero(filled.sum(1) > filled.sum(1).max() / 2)
    used = np.flatnonzero(filled[wide[len(wide) // 2 :]].mean(0) > 0.5)
    # The first column may hold row names, which have no header.
    full = [int(k) for k in wide if filled[k, used[1:]].all()]
    if target is not None:
        wanted = fold(target)
        for k in [*full, *wide]:
            if wanted in map(fold, head[k]):
                return int(k) + 1

    def heads_numbers(k: int) -> bool:
        below = [head[j] for j in wide[wide > k][:5]]
        return any(
            is_word(word)
            and 2 * sum(bool(read_number(row[c])) for row in below) > len(below)
            for c, word in enumerate(head[k])
        )

    top, *later = full or [int(wide[0])]
    for k in takewhile(lambda k: not any(map(read_number, head[k])), later):
        # Notes may be as wide as the table, but then a "#" or an empty row sets them apart.
        apart = head[k - 1][0].startswith("#") or not filled[k - 1].any()
        if apart and heads_numbers(k):
            top = k
            break
    if not heads_numbers(top):
        below = [row for row in head[top + 1 :] if row != head[top]]
        for c, word in enumerate(head[top]):
            if word and (read_number(word) or any(row[c] == word for row in below)):
                raise ValueError(
                    f"Row {top + 1} holds {word!r}, which looks like data, and no row above "
                    f"it names every column. {HEADER_ADVICE}"
                )
    return top + 1


def trim(grid: Grid, notes: list[str]) -> pd.DataFrame:
    """The rows and columns of data, under their names."""
    cells, names = grid.cells, grid.names
    for pattern in ([""] * len(names), names):
        if len(rows := _rows_like(cells, pattern)):
            cells = cells.drop(rows)
    cells = _without_footer(cells, notes)
    if cells.empty:
        raise ValueError(f"There are no rows below the header. {HEADER_ADVICE}")
    named = [
        k for k, name in enumerate(names) if name and not name.startswith("Unnamed: ")
    ]
    if not named:
        raise ValueError(f"No column has a name. {HEADER_ADVICE}")
    # pandas pads a short row with gaps, so only a gap in the last column can hide one.
    if grid.lengths and cells[named[-1]].isna().any():
        lengths = grid.lengths()
        if len(short := cells.index[lengths[cells.index - 1] <= named[-1]]):
            raise ValueError(
                f"Row {short[0]} has {lengths[short[0] - 1]} cells, not {named[-1] + 1}, so it "
                f"is unclear which are missing. Correct the row, or set sep= or header=."
            )
    for k in sorted(set(cells) - set(named)):
        _check_unnamed(cells[k], k < named[0], notes)
    name, count = Counter(names[k] for k in named).most_common(1)[0]
    if count > 1:
        raise ValueError(
            f"{count} columns are called {name!r}. Name every column with names=[...], or "
            f"if another row is the header, give its number with header=."
        )
    return cells[named].set_axis([names[k] for k in named], axis="columns")


def _rows_like(cells: pd.DataFrame, pattern: list[str]) -> pd.Index:
    """The rows that read as `pattern`. Columns of numbers rule most out at once."""
    rows = np.arange(len(cells))
    for k in np.argsort([kind.kind == "O" for kind in cells.dtypes], kind="stable"):
        values = cells[k].to_numpy()[rows]
        if values.dtype.kind != "O":
            rows = rows[pd.isna(values) & (not pattern[k])]
        else:
            codes, distinct = pd.factorize(values, use_na_sentinel=False)
            same = np.array(list(map(fold, distinct)), object) == fold(pattern[k])
            rows = rows[same[codes]]
        if not len(rows):
            break
    return cells.index[rows]


def _without_footer(cells: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drop the totals and notes at the end: rows of words that their columns lack."""
    tail = [list(map(spell, row)) for row in cells.tail(HEAD).to_numpy(object)]
    end = len(cells)
    while len(tail) > 1:
        row = tail.pop()
        k, word = next((k, word) for k, word in enumerate(row) if word)
        above = [other[k] for other in tail]
        familiar = (
            is_word(w) and any(w == r[c] for r in tail) for c, w in enumerate(row)
        )
        if not is_word(word) or any(familiar):
            break
        sparse = 2 * sum(map(bool, row)) <= len(row)
        apart = cells.index[end - 1] - cells.index[end - 2] > 1
        among_numbers = 2 * sum(map(bool, map(read_number, above))) > len(above)
        remark = sparse and (apart or among_numbers or REMARK.fullmatch(word))
        if not (remark or TOTAL.fullmatch(fold(word))):
            break
        end -= 1
        notes.append(
            f"Row {cells.index[end]}, {word!r}, is dropped as a note or a total."
        )
    return cells.iloc[:end]


def _check_unnamed(column: pd.Series, leading: bool, notes: list[str]) -> None:
    """A column without a header may be empty, or hold the numbers or names of the rows."""
    words: Any = column.dropna().map(spell)
    words = words[words != ""]
    if words.empty or (leading and words.str.isdigit().all() and words.iloc[0] in "01"):
        return
    if leading and words.is_unique and len(words) == len(column):
        notes.append(
            f"The first column, {words.iloc[0]!r} and so on, has no header, and is dropped "
            f"as the names of the rows. To keep it, name every column with names=[...]."
        )
        return
    raise ValueError(
        f"Row {words.index[0]} has {words.iloc[0]!r} in a column without a header. If a "
        f"cell holds the separator, put it in quotes. Otherwise set header=, sep= or names=."
    )


def without_sums(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drop a last row that adds up the others, whatever it is called."""
    last, sums = table.iloc[-1], 0
    for name, column in table.items():
        if column.dtype.kind == "f" and not np.isnan(last[name]):
            above = column.to_numpy()[:-1]
            if not np.isclose(np.nansum(above), last[name], rtol=1e-6, atol=0):
                return table
            sums += int(np.count_nonzero(np.nan_to_num(above)) > 2)
    # One sum alone, in a row that is otherwise complete, may be chance.
    if not sums or sums + last.isna().any() < 2:
        return table
    notes.append(
        f"Row {table.index[-1]} is dropped, since it adds up the rows above it."
    )
    return table.iloc[:-1].copy()

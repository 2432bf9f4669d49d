"""Faults in a reader's data that would otherwise pass unnoticed, or surface much later."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

MOST_CATEGORIES = 50


def check_labels(labels: ArrayLike | None, least: int = 6) -> None:
    """Raise unless there are two classes or more, each with at least `least` examples."""
    if labels is None:
        raise ValueError("There are no labels. Put each class into its own subfolder.")
    classes, counts = np.unique(labels, return_counts=True)
    if len(classes) < 2:
        raise ValueError(f"There must be two classes or more, not {classes.tolist()}.")
    if few := classes[counts < least].tolist():
        raise ValueError(
            f"{len(few)} of the {len(classes)} classes have fewer than {least} examples, "
            f"among them {few[:5]}. Add examples, or merge or drop those classes. If the "
            f"label is a quantity and not a class, use a regressor."
        )


def check_table(
    table: Any, target: str | None = None, leave_out: Sequence[str] = ()
) -> None:
    """Raise if a data frame lacks a named column, or has one that would mislead a model.

    Give no `target` for an `X` from `load_table`, which has taken the labels out.
    """
    if isinstance(leave_out, str):
        raise ValueError(f"Give the columns to leave out as a list: [{leave_out!r}].")
    named = [*leave_out] if target is None else [target, *leave_out]
    if absent := [name for name in named if name not in table]:
        raise ValueError(
            f"There is no column {absent[0]!r} among {table.columns.tolist()}. If these "
            f"are cut up wrongly, give load_table the separator, as in sep=';'."
        )
    for name, column in table.drop(columns=named).items():
        if fault := _fault(column.dropna()):
            raise ValueError(f"Column {name!r} {fault}")


def _fault(values: Any) -> str | None:
    if values.dtype.kind in "iuf":
        # In a file sorted by class, a row number gives the answer away.
        counts_rows = len(values) > 20 and (values % 1 == 0).all() and values.is_unique
        if counts_rows and (
            values.is_monotonic_increasing or np.ptp(values) < len(values)
        ):
            return "seems to number the rows. Leave it out."
        return None
    words = values.astype(str)
    if words.str.fullmatch(r"\s*-?[\d\s.]*\d,\d+\s*").mean() > 0.5:
        return f"holds {words.iloc[0]!r} as text. Use load_table, with decimal=','."
    numbers = words.str.fullmatch(r"\s*-?\d*\.?\d+\s*")
    if numbers.mean() > 0.5 and not numbers.all() and words.nunique() > 10:
        stray = words[~numbers].iloc[0]
        return (
            f"has {stray!r} among numbers. If that marks a gap, give load_table "
            f"missing=[{stray!r}]."
        )
    if words.nunique() > MOST_CATEGORIES:
        return f"has {words.nunique()} different texts. Leave it out, or group them."
    return None

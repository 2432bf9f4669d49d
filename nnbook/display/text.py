"""Source code, tables and recorded studies, as notebook output."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from IPython.display import HTML, Markdown, display
from numpy.typing import ArrayLike
from tabulate import tabulate

from nnbook import studies
from nnbook.display.listing import listing


def show_source(*things: Callable[..., Any]) -> None:
    """Show the code of these functions, classes or methods, from the files being run."""
    display(Markdown(f"````python\n{listing(*things)}````"))


def show_table(columns: Mapping[str, Iterable[Any]], digits: int = 2) -> None:
    """Show a table, given as its columns by heading."""
    cells = {heading: list(values) for heading, values in columns.items()}
    texts = [
        k
        for k, values in enumerate(cells.values())
        if all(isinstance(v, str) for v in values)
    ]
    html = tabulate(
        cells,
        "keys",
        "html",
        floatfmt=f".{digits}f",
        intfmt=",",
        disable_numparse=texts,
    )
    display(HTML(f'<div class="nnbook-table">{html}</div>'))


def show_scores(
    runs: Mapping[str, ArrayLike],
    *quantities: str,
    digits: int = 1,
    beside: Mapping[str, Iterable[Any]] | None = None,
) -> None:
    """Show mean ± standard deviation for each name, from one entry for each run.

    With several quantities, each entry holds one value for each of them. `beside`
    holds further columns, which are shown as they are.
    """
    results = [np.reshape(values, (-1, len(quantities))) for values in runs.values()]
    columns = {
        quantity: [studies.mean_and_spread(values[:, k], digits) for values in results]
        for k, quantity in enumerate(quantities)
    }
    show_table({"model": list(runs), **columns, **(beside or {})})


def show_study(name: str, protocol: bool = False) -> None:
    """Show a study's recorded results beside the published ones, and how to rerun it."""
    display(Markdown(studies.report(name, protocol)))

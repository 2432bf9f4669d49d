"""Checking the numbers that the text quotes, without ever stopping a reader's experiment."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from nnbook.display import STATIC_PAGE


def _must_hold() -> bool:
    under_nbval = ".ipynb::" in os.environ.get("PYTEST_CURRENT_TEST", "")
    return under_nbval or bool(os.environ.get(STATIC_PAGE))


@contextmanager
def claims() -> Iterator[None]:
    """Around assertions of what the text says: if one fails, print a note and go on.

    While the book is built, and under nbval, the failure is raised instead.
    """
    try:
        yield
    except Exception as error:  # another experiment can break a check in any way
        if _must_hold():
            raise
        frames = traceback.extract_tb(error.__traceback__)
        line = next(frame.line for frame in frames if frame.filename != __file__) or ""
        check = line.removeprefix("assert").strip(" (")
        print(
            f"Note: your result differs from the text's{f' ({check})' * bool(check)}."
        )

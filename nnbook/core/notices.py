"""Warnings that point at the user's own line, however deep they arise."""

import sys
import warnings
from itertools import takewhile
from traceback import walk_stack

PASSED_THROUGH = ("nnbook.", "tqdm.", "sklearn.", "joblib.")


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    modules = (f.f_globals.get("__name__", "") for f, _ in walk_stack(sys._getframe()))
    ours = list(takewhile(lambda name: name.startswith(PASSED_THROUGH), modules))
    warnings.warn(message, category, stacklevel=len(ours) + 1)

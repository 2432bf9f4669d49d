"""The stubs and solutions, taken from the notebooks as the reader sees them."""

import importlib
import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pytest

import nnbook
from nnbook.exercises.checker import Checker
from tests.project import CHAPTERS, read


class Exercise(NamedTuple):
    check: Checker
    stub: str
    solution: str


def coding_exercises():
    for chapter in CHAPTERS:
        cells = read(chapter).cells
        text = "\n".join(cell.source for cell in cells)
        (module,) = re.findall(r"^from (\S+) import check$", text, re.M)
        check = importlib.import_module(module).check
        for stub, solution in pairwise(cells):
            if "exercise" in stub.metadata.get("tags", []):
                name = re.search(r"^check\((\w+)\)", stub.source, re.M)[1]
                code = re.search(r"```python\n(.*?)```", solution.source, re.S)[1]
                yield name, Exercise(check, stub.source, code)


EXERCISES = dict(coding_exercises())
each_exercise = pytest.mark.parametrize("name", EXERCISES)


def run(name, code, **names):
    """The verdict on the function that `code` defines."""
    check = EXERCISES[name].check
    for public in set(nnbook.__all__) & set(re.findall(r"\w+", code)):
        names[public] = getattr(nnbook, public)
    names |= {"np": np, "check": check}
    exec(code, names)
    return check(names[name])

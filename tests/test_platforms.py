"""What can be told here about Binder, Colab and Windows. The workflow tries them."""

import ast
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from packaging.requirements import Requirement

from nnbook import data
from tests.project import ROOT

ON_A_PROCESSOR = """
import sys
import llvmlite.binding as llvm
llvm.get_host_cpu_name = lambda: sys.argv[1]
import nnbook
nnbook.KohonenMap((1, 3), max_epochs=1).fit([[0.0], [1.0], [5.0]])
"""
INSTRUCTIONS = """
import numba, numpy as np
from nnbook._kernels.compiling import REORDER

@numba.njit(fastmath=REORDER)
def dot(x, y):
    total = 0.0
    for j in range(len(x)):
        total += x[j] * y[j]
    return total

dot(np.ones(9), np.ones(9))
print(*dot.inspect_asm().values())
"""


@pytest.fixture
def on_binder(tmp_path):
    def python(*arguments):
        command = [ROOT / "binder/start", sys.executable, "-c", *arguments]
        variables = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_DEBUG_CACHE": "1"}
        return subprocess.check_output(command, env=os.environ | variables, text=True)

    if sys.platform != "linux" or "avx2" not in Path("/proc/cpuinfo").read_text(
        "ascii"
    ):
        pytest.skip("Binder runs Linux, on processors that have AVX2")
    return python


def test_on_binder_another_processor_finds_the_compiled_code(on_binder):
    assert "data saved" in on_binder(ON_A_PROCESSOR, "znver3")
    assert "data saved" not in on_binder(ON_A_PROCESSOR, "skylake")


def test_on_binder_loops_are_still_vectorised(on_binder):
    lines = on_binder(INSTRUCTIONS).splitlines()
    assert any("vfmadd" in line and "ymm" in line for line in lines)


def test_installing_on_colab_replaces_nothing():
    text = (ROOT / ".github/colab-constraints.txt").read_text(encoding="utf-8")
    colab = dict(line.split("==") for line in text.splitlines() if line[0] != "#")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needed = list(map(Requirement, project["project"]["dependencies"]))
    assert {r.name for r in needed} - set(colab) == {"clevercsv", "python-calamine"}
    assert not [
        r for r in needed if r.name in colab and colab[r.name] not in r.specifier
    ]


def takes_the_locales_encoding(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    if name not in ("open", "read_text", "write_text"):
        return False
    source = ast.unparse(call)
    not_text = ("'rb'", "'wb'", "'xb'", "Image.open(", "archive.open(")
    return not source.startswith("read_text(") and not any(
        sign in source for sign in ("encoding=", *not_text)
    )


def test_the_package_opens_no_text_in_the_locales_encoding():
    assert not [
        f"{file}:{node.lineno}"
        for file in ROOT.glob("nnbook/**/*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and takes_the_locales_encoding(node)
    ]


def test_data_takes_a_random_state_on_any_numpy():
    state = np.random.RandomState(0)
    first, second = (data.make_patterns(2, 50, state) for _ in range(2))
    assert np.array_equal(first, data.make_patterns(2, 50, np.random.RandomState(0)))
    assert not np.array_equal(first, second)

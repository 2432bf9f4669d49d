"""Compiled code is never stale, and nothing depends on being able to compile or cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nnbook

KOHONEN = """
from nnbook import KohonenMap
X = [[0.0], [1.0], [5.0]]
print(KohonenMap((1, 3), max_epochs=5, random_state=0).fit(X).weights_.ravel())
"""
EVERY_MODEL = """
import warnings
import numpy as np
from tests.test_contract import ALL, examples, fresh, output
warnings.simplefilter("ignore")
for model in ALL:
    X, y = examples(model)
    answers = output(fresh(model).fit(X, y), X)
    print(np.sqrt(np.mean(np.square(answers, dtype=float))))
"""
NO_FOLDER = """
import tempfile
def refuse(*_, **__):
    raise PermissionError
tempfile.TemporaryFile = refuse  # how Numba tries a folder; modes would not stop root
"""
BROKEN_INTERNALS = """
import sys
sys.modules["nnbook._kernels.simd"] = None
from pathlib import Path
import nnbook
for path in Path("tests/storage/format_1").glob("[A-Z]*.npz"):
    nnbook.save(nnbook.load(path), sys.argv[1])
print("numba" in sys.modules)
print(nnbook.MLPClassifier(max_epochs=1).fit([[0], [1]], [0, 1]).n_epochs_)
"""


def python(script, *arguments, cwd=Path(nnbook.__file__).parents[1], **variables):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    options = {"cwd": cwd, "env": os.environ | variables, "text": True}
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture
def clone(tmp_path):
    skipped = shutil.ignore_patterns("__pycache__", "files", "recorded")
    shutil.copytree(Path(nnbook.__file__).parent, tmp_path / "nnbook", ignore=skipped)
    return tmp_path


def edit(file, old, new):
    """Change a file, and put its time back, as unpacking an archive might."""
    text, times = file.read_text(encoding="utf-8"), file.stat()
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))


def test_the_cache_is_used_until_anything_that_a_rule_calls_is_edited(clone):
    def run():
        text = python(
            KOHONEN, cwd=clone, NUMBA_DEBUG_CACHE="1", PYTHONDONTWRITEBYTECODE="1"
        )
        return text.splitlines()[-1], "data saved" in text

    first, compiled = run()
    assert compiled
    assert run() == (first, False)
    rules = clone / "nnbook/models/self_learning/rules.py"
    edit(rules, "return best, distance", "return 0, distance   ")
    second, _ = run()
    edit(clone / "nnbook/_kernels/vectors.py", "w[j] += share", "w[j] -= share")
    assert len({first, second, run()[0]}) == 3


def test_with_no_folder_to_write_to_rules_are_compiled_each_time(clone):
    assert python(NO_FOLDER + KOHONEN, cwd=clone) == python(KOHONEN)
    assert not list(clone.rglob("*.nbi"))


def test_every_model_gives_the_same_answers_without_compiling():
    compiled, plain = (
        list(map(float, python(EVERY_MODEL, NUMBA_DISABLE_JIT=flag).split()))
        for flag in "01"
    )
    assert len(plain) > 20
    assert plain == pytest.approx(compiled, rel=1e-3)


def test_saving_and_loading_need_no_numba_and_only_convolution_its_internals(tmp_path):
    assert python(BROKEN_INTERNALS, tmp_path / "model").split() == ["False", "1"]

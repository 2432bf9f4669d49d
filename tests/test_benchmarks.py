"""The conditions of a measurement. Nothing here is timed."""

import os
import subprocess
import sys

import pytest

from tests.project import ROOT


@pytest.mark.parametrize("name", ["", ".first_call", ".book"])
def test_a_blas_override_is_refused_by_name(name):
    result = subprocess.run(
        [sys.executable, "-m", f"benchmarks{name}"],
        cwd=ROOT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 1
    assert "-u OPENBLAS_NUM_THREADS" in result.stderr

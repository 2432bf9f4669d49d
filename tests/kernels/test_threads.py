"""Threads keep to the cores that the process has, and to what the user has set."""

import os
import subprocess
import sys
import threading

import numpy as np
import pytest
from threadpoolctl import ThreadpoolController, threadpool_info, threadpool_limits

from nnbook._kernels import threads
from nnbook._kernels.blocks import in_parts
from tests.test_contract import MODELS, each, examples, fresh, output


def blas_threads():
    return {i["num_threads"] for i in threadpool_info() if i["user_api"] == "blas"}


sees_blas = pytest.mark.skipif(not blas_threads(), reason="this BLAS cannot be asked")


@pytest.fixture
def container(monkeypatch):
    """Makes this a host of four cores, with a CPU quota and these variables."""

    def forget():
        for known in (threads.usable_cores, threads._asked_for, threads._most_threads):
            known.cache_clear()

    def start(quota, **variables):
        monkeypatch.setattr("joblib.cpu_count", lambda: 4)
        monkeypatch.setattr("nnbook.core.cgroups.cpu_quota", lambda: quota)
        for name in threads.VARIABLES:
            monkeypatch.setenv(name, variables.get(name, ""))
        forget()

    with threadpool_limits(4):
        yield start
    forget()


@pytest.fixture
def unseen_blas(monkeypatch):
    """As with Apple's Accelerate."""
    others = ThreadpoolController().select(user_api="openmp")
    monkeypatch.setattr(
        threads, "_libraries", lambda kind: others.select(user_api=kind)
    )


@sees_blas
@each(MODELS)
def test_every_model_learns_and_answers_within_a_quota(model, container):
    container(quota=0.5)
    X, y = examples(model)
    model = fresh(model).fit(X, y)
    assert blas_threads() == {1}
    with threadpool_limits(4):  # as for a model that a new process has loaded
        output(model, X)
        assert blas_threads() == {1}


@sees_blas
@pytest.mark.parametrize(
    ("quota", "variables", "limit", "expected"),
    [
        (np.inf, {}, 4, 4),
        (1.5, {}, 4, 2),
        (3, {}, 1, 1),
        (1, {"OPENBLAS_NUM_THREADS": "3"}, 3, 3),
        (1, {"OMP_NUM_THREADS": "3,2"}, 3, 3),
        (3, {"OMP_NUM_THREADS": "1"}, 2, 2),
        (2, {"OMP_NUM_THREADS": "many", "MKL_NUM_THREADS": "0"}, 4, 2),
    ],
)
def test_what_the_user_has_set_stands(quota, variables, limit, expected, container):
    container(quota, **variables)
    with threadpool_limits(limit):
        assert threads.allowed_threads() == expected
        threads.keep_blas_to_cores()
        assert blas_threads() == {expected}


@sees_blas
@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs affinity")
def test_a_script_that_is_bound_to_one_core_after_numpy_has_started():
    script = """
import os, numpy, scipy.linalg, threadpoolctl
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
import nnbook
nnbook.Adaline().fit([[0], [1]], [0, 1])
print(*{library["num_threads"] for library in threadpoolctl.threadpool_info()
        if library["user_api"] == "blas"})
"""
    unset = {k: v for k, v in os.environ.items() if k not in threads.VARIABLES}
    assert int(subprocess.check_output([sys.executable, "-c", script], env=unset)) == 1


@pytest.mark.skipif(os.name == "nt", reason="its OpenMP may ignore a limit")
@pytest.mark.usefixtures("unseen_blas")
def test_where_no_blas_is_seen_images_are_still_shared_among_the_cores(container):
    def meet(part):
        together.wait(timeout=30)
        return part

    container(quota=3)
    together = threading.Barrier(3)
    assert len(in_parts(meet, np.arange(3 * 64))) == 3 * 64
    with threadpool_limits(1):
        assert threads.allowed_threads() == 1
    container(quota=3, VECLIB_MAXIMUM_THREADS="2")
    assert threads.allowed_threads() == 2


@sees_blas
def test_limits_that_overlap_leave_blas_its_threads():
    with threadpool_limits(2):
        first, second = threads.one_blas_thread(), threads.one_blas_thread()
        assert blas_threads() == {1}
        for limit in (first, second):  # as two threads might, and not nested
            limit.__exit__(None, None, None)
        assert blas_threads() == {2}

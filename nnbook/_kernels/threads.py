"""How many threads to use: no more than the process has cores, or than the user allows."""

import math
import os
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import joblib
import scipy.linalg  # noqa: F401 (its BLAS must be loaded to be found)
from threadpoolctl import ThreadpoolController

from nnbook.core import cgroups

VARIABLES = (
    *("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS"),
    *("MKL_NUM_THREADS", "BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"),
)


@cache
def usable_cores() -> int:
    """The cores that the process's affinity and CPU quota leave it."""
    return math.ceil(min(joblib.cpu_count(), cgroups.cpu_quota()))


@cache
def _asked_for() -> list[int]:
    """The numbers of threads that the environment names. As in BLAS, it is read once."""
    values = (os.environ.get(name, "").partition(",")[0].strip() for name in VARIABLES)
    return [int(value) for value in values if value.isdecimal() and int(value)]


@cache
def _most_threads() -> int:
    return max([usable_cores(), *_asked_for()])


@cache
def _libraries(kind: str) -> ThreadpoolController:
    return ThreadpoolController().select(user_api=kind)


def _threads_of(kind: str) -> list[int]:
    return [library.num_threads for library in _libraries(kind).lib_controllers]


def keep_blas_to_cores() -> None:
    """BLAS starts a thread for each of the host's cores, and under a quota they crawl.

    This only ever lowers their number, and never below one that the environment names.
    """
    for library in _libraries("blas").lib_controllers:
        if library.num_threads > _most_threads():
            library.set_num_threads(_most_threads())


def allowed_threads() -> int:
    """How many threads may share a job in place of BLAS's."""
    # Apple's Accelerate cannot be asked, but `threadpool_limits` also limits OpenMP.
    limits = _threads_of("blas") or _asked_for() + _threads_of("openmp")
    return min([_most_threads(), *limits])


def one_blas_thread() -> AbstractContextManager[Any]:
    # If it has one already, that may be another caller's limit, which is theirs to lift.
    several = max(_threads_of("blas"), default=1) > 1
    return _libraries("blas").limit(limits=1) if several else nullcontext()


def scipy_threads(long_job: bool) -> AbstractContextManager[Any]:
    """SciPy has its own BLAS threads, which fight NumPy's until those fall asleep."""
    return nullcontext() if long_job else one_blas_thread()

"""Sharing work among the cores, where the matrix products are too small for BLAS to do so."""

import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import copy_context
from functools import cache, partial
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from nnbook.core.memory import keep_freed_memory

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

SMALLEST_PART, LARGEST_PART = 16, 64


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _blas_threads() -> list[int]:
    return [library.num_threads for library in _blas().lib_controllers] or [1]


def one_blas_thread() -> AbstractContextManager[Any]:
    # If it has one already, that may be another caller's limit, which is theirs to lift.
    return _blas().limit(limits=1) if max(_blas_threads()) > 1 else nullcontext()


def scipy_threads(long_job: bool) -> AbstractContextManager[Any]:
    """SciPy has its own BLAS threads, which fight NumPy's until those fall asleep."""
    return nullcontext() if long_job else one_blas_thread()


@contextmanager
def threaded_map() -> Iterator[Map]:
    """A `map` that uses the threads that BLAS was allowed, while BLAS keeps to one."""
    keep_freed_memory()
    if (threads := min(_blas_threads())) == 1:
        yield map
        return
    with one_blas_thread():
        helpers = ThreadPoolExecutor(threads - 1)
        try:
            yield partial(_share, helpers)
        finally:
            helpers.shutdown(cancel_futures=True)  # or an interrupt waits for them all


def _share(
    helpers: Executor, function: Callable[[Any], Any], items: Iterable[Any]
) -> list[Any]:
    """Helpers start at the last item and this thread at the first, so that it never idles."""
    first, *rest = items
    # The context carries NumPy's settings for floating-point errors.
    offered = [(x, helpers.submit(copy_context().run, function, x)) for x in rest[::-1]]
    results = [function(first)]
    for item, future in reversed(offered):
        results.append(function(item) if future.cancel() else future.result())
    return results


def parts(N: int, smallest: int = SMALLEST_PART) -> list[slice]:
    """N examples in nearly equal parts. The cut ignores the cores, so results do too."""
    count = max(math.ceil(N / max(LARGEST_PART, 2 * smallest)), min(N // smallest, 2))
    size = math.ceil(N / count)
    return [slice(start, start + size) for start in range(0, N, size)]


def in_parts(function: Callable[[np.ndarray], np.ndarray], X: np.ndarray) -> np.ndarray:
    """function(X), a few examples at a time, on all the cores."""
    if len(pieces := [X[part] for part in parts(len(X))]) == 1:
        return function(X)
    with threaded_map() as each:
        return np.concatenate(list(each(function, pieces)))

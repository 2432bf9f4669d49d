"""Cutting rows into blocks that stay in the cache, and sharing blocks among the cores."""

import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import cache, partial
from typing import Any

import numpy as np

from nnbook._kernels.threads import allowed_threads, one_blas_thread

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
BLOCK_VALUES = 2**18  # a block of float64 stays in the processor's cache
SMALLEST_PART, LARGEST_PART = 16, 64  # images that one thread takes at a time


@cache
def keep_freed_memory() -> None:
    """Stop glibc handing each block's memory back, only to fault it in for the next."""
    np.empty(30_000_000, np.uint8)  # once it has freed this much, it keeps smaller ones


def slices(N: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, N, size)]


def blocks(N: int, width: int) -> list[slice]:
    """N rows, cut so that a block with `width` values a row stays in the cache."""
    keep_freed_memory()
    return slices(N, max(64, BLOCK_VALUES // width))


def parts(N: int, smallest: int = SMALLEST_PART) -> list[slice]:
    """N images in nearly equal parts. The cut ignores the cores, so results do too."""
    count = max(math.ceil(N / max(LARGEST_PART, 2 * smallest)), min(N // smallest, 2))
    return slices(N, math.ceil(N / count))


def in_blocks(
    function: Callable[[np.ndarray], np.ndarray], X: np.ndarray, width: int
) -> np.ndarray:
    """function(X), a few rows at a time, where each row needs `width` work values."""
    results = [function(X[block]) for block in blocks(len(X), width)]
    return results[0] if len(results) == 1 else np.concatenate(results)


def in_parts(function: Callable[[np.ndarray], np.ndarray], X: np.ndarray) -> np.ndarray:
    """function(X), a few images at a time on all the cores, where BLAS would use one."""
    if len(pieces := [X[part] for part in parts(len(X))]) == 1:
        return function(X)
    with threaded_map() as each:
        return np.concatenate(list(each(function, pieces)))


@contextmanager
def threaded_map() -> Iterator[Map]:
    """A `map` that uses the threads that BLAS was allowed, while BLAS keeps to one."""
    keep_freed_memory()
    if (threads := allowed_threads()) == 1:
        yield map
        return
    with one_blas_thread():
        helpers = ThreadPoolExecutor(threads - 1)
        try:
            yield partial(_map_with, helpers)
        finally:
            helpers.shutdown(cancel_futures=True)  # or an interrupt waits for them all


def _map_with(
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

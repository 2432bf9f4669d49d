"""Refusing early what memory cannot hold."""

from collections.abc import Iterator

import psutil

from nnbook.core import cgroups

ALWAYS_FITS = 10**7  # bytes; asking the system would take longer than using them


def require_memory(values: int, what: str, advice: str, itemsize: int = 8) -> None:
    """Raise before allocating `values` numbers that this process cannot hold."""
    needed = values * itemsize
    if needed > ALWAYS_FITS and needed > (free := free_memory()):
        raise MemoryError(
            f"{what} needs {_size(needed)}, and {_size(free)} is free. {advice}"
        )


def free_memory() -> float:
    """In bytes, the least that the computer, a container and `ulimit` leave."""
    host = psutil.virtual_memory().available
    return max(0, min(host, cgroups.memory_left(), *_left_by_rlimits()))


def _left_by_rlimits() -> Iterator[int]:
    if not hasattr(process := psutil.Process(), "rlimit"):  # Windows and macOS
        return
    used = process.memory_info()
    for kind, size in ((psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)):
        if (limit := process.rlimit(kind)[0]) != psutil.RLIM_INFINITY:
            yield limit - size


def _size(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"

"""Refusing early what memory cannot hold."""

import psutil

ALWAYS_FITS = 10**7  # bytes; asking the system would take longer than using them


def require_memory(values: int, what: str, advice: str, itemsize: int = 8) -> None:
    """Raise before allocating `values` numbers that this computer cannot hold."""
    needed = values * itemsize
    if needed > ALWAYS_FITS and needed > (free := psutil.virtual_memory().available):
        raise MemoryError(
            f"{what} needs {needed / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB is free. "
            f"{advice}"
        )

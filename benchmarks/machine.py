"""The conditions that a measurement needs, and a line that records them."""

import os
from importlib import import_module

from llvmlite.binding import get_host_cpu_name
from threadpoolctl import threadpool_info

SETTINGS = ("OPENBLAS_", "OMP_NUM_THREADS", "GOTO_NUM_THREADS", "MKL_NUM_THREADS")


def announce_machine() -> None:
    """Name the processor and BLAS. Refuse settings that a reader would not have."""
    if overrides := sorted(name for name in os.environ if name.startswith(SETTINGS)):
        unset = " ".join(f"-u {name}" for name in overrides)
        raise SystemExit(
            f"Benchmarks use default BLAS settings. Put `env {unset}` before the command."
        )
    import_module("scipy.linalg")  # which loads its own BLAS beside NumPy's
    libraries = {
        f"{each['internal_api']} {each['version']} "
        f"({each.get('architecture', 'own kernels')}, {each['num_threads']} threads)"
        for each in threadpool_info()
        if each["user_api"] == "blas"
    }
    print(f"Processor {get_host_cpu_name()}; {', '.join(sorted(libraries))}\n")

"""Time the first fit in a new process: with nothing compiled yet, and with Numba's cache."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from tabulate import tabulate

from benchmarks.machine import announce_machine

SCRIPT = """
import time, warnings
warnings.simplefilter("ignore")
started = time.perf_counter()
import nnbook
package = time.perf_counter()
model = nnbook.{name}()
imported = time.perf_counter()
X, y = nnbook.data.make_line_digits(3, shift=1)
loaded = time.perf_counter()
model.fit(X, y)
print(package - started, imported - package, time.perf_counter() - loaded)
"""
NAMES = [
    "Perceptron",
    "Adaline",
    "CompetitiveLayer",
    "MLPClassifier",
    "RBFClassifier",
    "InvariantHONN",
    "Neocognitron",
    "ConvNet",
]


def seconds(name: str, cache: str) -> list[float]:
    command = [sys.executable, "-c", SCRIPT.format(name=name)]
    printed = subprocess.check_output(
        command, env=os.environ | {"NUMBA_CACHE_DIR": cache}
    )
    return list(map(float, printed.split()))


def row(name: str) -> list[object]:
    with TemporaryDirectory() as cache:
        (*_, cold), (package, model, warm) = seconds(name, cache), seconds(name, cache)
    return [name, package, model, cold, warm]


if __name__ == "__main__":
    announce_machine()
    headings = [
        "Seconds",
        "`import nnbook`",
        "Importing the model",
        "First fit ever",
        "First fit in a process",
    ]
    print(tabulate(map(row, NAMES), headings, tablefmt="github", floatfmt=".2f"))

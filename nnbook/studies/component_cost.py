"""The time to find principal components, by a matrix method and by a network."""

import time
from collections.abc import Sequence
from itertools import product

import numpy as np

from nnbook import Autoencoder, Eigenfaces
from nnbook.data import load_faces, shrink
from nnbook.studies.study import Outcome, Row, Study, first_good_run

SIZES = (10, 40, 160)


def matrix_run(X: np.ndarray, m: int) -> tuple[float, float]:
    started = time.perf_counter()
    model = Eigenfaces(m).fit(X)
    return time.perf_counter() - started, -model.score(X)


def network_run(
    X: np.ndarray, m: int, seed: int, good_enough: float
) -> tuple[float, int]:
    model = Autoencoder(m, random_state=seed)
    return first_good_run(model, (X,), lambda model: -model.score(X) <= good_enough)


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    X = shrink(load_faces()[0], 4)
    if not small:
        Autoencoder(max_epochs=1).fit(X)  # compiles
    values, settings = {}, {}
    for m in SIZES:
        size, row = m // 40 + 2 if small else m, f"{m} components, network"
        seconds, errors = zip(*(matrix_run(X, size) for _ in seeds), strict=True)
        runs = [network_run(X, size, seed, 1.05 * errors[0]) for seed in seeds]
        values[f"{m} components, matrix"] = seconds
        values[row], epochs = zip(*runs, strict=True)
        settings[row] = {"epochs": epochs}
    return Outcome(values, settings)


STUDY = Study(
    title="The cost of principal components",
    quantity="Time, s",
    source="",
    protocol=(
        "All 400 ORL faces at 28 × 23. The matrix method is `Eigenfaces`. The network is "
        "a linear `Autoencoder` with default settings, run for 1, 2, 3, 4, 6, 8… epochs until "
        "its error is within 5% of the matrix method's; only that last run is counted. "
        "Runs are timed one at a time."
    ),
    rows={
        f"{m} components, {method}": Row("measurement")
        for m, method in product(SIZES, ("matrix", "network"))
    },
    seeds=range(3),
    measure=measure,
    digits=3,
)

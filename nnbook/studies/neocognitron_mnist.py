"""The later neocognitron, with its defaults, reads MNIST."""

import time
from collections.abc import Sequence
from itertools import product

import numpy as np

from nnbook import Neocognitron
from nnbook.data import load_mnist, warp
from nnbook.studies.study import Outcome, Row, Study, in_parallel

ROWS = {
    "3,000 training digits": Row("our reading", "98.6 on ETL1, another set"),
    "The same, test digits shifted": Row("our reading"),
    "60,000 training digits": Row("our reading"),
}


def accuracies(seed: int, small: bool) -> tuple[list[float], list[float]]:
    """One value for each row, and the seconds that each of the two networks took."""
    X, y = load_mnist("train", 600 if small else None)
    test, answers = load_mnist("test", 100 if small else None)
    shifted = np.empty_like(test)
    for k, (right, down) in enumerate(product((-2, 2), repeat=2)):
        shifted[k::4] = warp(test[k::4], right, down)
    few = slice(seed * len(X) // 20, (seed + 1) * len(X) // 20)
    values, seconds = [], []
    for rows, tests in [(few, [test, shifted]), (slice(None), [test])]:
        started = time.perf_counter()
        model = Neocognitron(random_state=seed).fit(X[rows], y[rows])
        seconds.append(round(time.perf_counter() - started, 1))
        values += [100 * model.score(images, answers) for images in tests]
    return values, seconds


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    values, seconds = zip(
        *in_parallel(accuracies, [(seed, small) for seed in seeds]), strict=True
    )
    longest = {"seconds of the longest learning": np.max(seconds, axis=0).tolist()}
    return Outcome(dict(zip(ROWS, np.transpose(values), strict=True)), longest)


STUDY = Study(
    title="The later neocognitron on MNIST",
    quantity="Test accuracy, %",
    source="Fukushima (2003)",
    protocol=(
        "The defaults, which were chosen on training images alone, with one pass over "
        "the examples and no distortions. Each seed takes its own 3,000 training digits. "
        "All 10,000 test digits are scored. In the second row each is moved two pixels "
        "sideways and two up or down, a quarter of them towards each corner."
    ),
    rows=ROWS,
    seeds=range(4),
    measure=measure,
)

"""How the time to train a network grows with the number of classes."""

from collections.abc import Sequence

import numpy as np

from nnbook import MLPClassifier
from nnbook.data import load_mnist, shrink
from nnbook.studies.study import Outcome, Row, Study, first_good_run

CLASSES = (10, 30, 100, 300, 1000)
EXAMPLES_A_CLASS = 20


def written_numbers(K: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """K three-digit numbers, each written 20 times with random MNIST digits."""
    images, values = load_mnist("test")
    by_value = np.stack([shrink(images[values == v][:800], 2) for v in range(10)])
    y = np.repeat(rng.permutation(1000)[:K], EXAMPLES_A_CLASS)
    places = [
        by_value[y // unit % 10, rng.integers(800, size=len(y))]
        for unit in (100, 10, 1)
    ]
    return np.concatenate(places, axis=2), y


def time_to_learn(K: int, seed: int) -> tuple[float, int]:
    """Seconds of training, and epochs, until 99% of the training examples are right."""
    X, y = written_numbers(K, np.random.default_rng(seed))
    model = MLPClassifier(batch_size=32, random_state=seed)
    return first_good_run(model, (X, y), lambda model: model.score(X, y) >= 0.99)


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    if not small:
        time_to_learn(2, 0)  # compiles
    values, settings = {}, {}
    for row, K in zip(STUDY.rows, CLASSES, strict=True):
        runs = [time_to_learn(round(K**0.5) if small else K, seed) for seed in seeds]
        values[row], epochs = zip(*runs, strict=True)
        settings[row] = {"epochs": epochs}
    return Outcome(values, settings)


STUDY = Study(
    title="The cost of many classes",
    quantity="Training time, s",
    source="",
    protocol=(
        "Each class is a three-digit number, written 20 times with random MNIST digits "
        "at 14 × 14. A network with 100 hidden neurons trains in batches of 32, and "
        "otherwise with default settings, for 1, 2, 3, 4, 6, 8, 11… epochs. The figure "
        "is the time of the first run that gets 99% of these examples right. Runs are "
        "timed one at a time."
    ),
    rows={f"{K:,} classes": Row("measurement") for K in CLASSES},
    seeds=range(3),
    measure=measure,
    digits=3,
)

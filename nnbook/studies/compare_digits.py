"""Every classifier reads the same digits."""

from collections.abc import Sequence

from nnbook.data import load_mnist
from nnbook.studies.comparison import (
    COPIES_EACH,
    COPIES_IN_ALL,
    PROTOCOL,
    augmented,
    compare,
    contenders,
)
from nnbook.studies.study import Outcome, Row, Study

SIZES = (100, 300, 1000, 3000, 10_000)
NAMES = [*contenders(), *augmented()]


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    (X, y), test = load_mnist("train"), load_mnist("test", 4 if small else None)
    splits = {
        seed: (
            [
                (X[10_000 * seed :][:N], y[10_000 * seed :][:N])
                for N in ((40,) if small else SIZES)
            ],
            test,
        )
        for seed in seeds
    }
    return compare(NAMES, splits, 0 if small else SIZES.index(3000), 300)


STUDY = Study(
    title="Every classifier on MNIST",
    quantity="Test accuracy after 3,000 digits, %",
    source="",
    protocol=(
        f"{PROTOCOL} The two augmented rows are the exception, with distortions of "
        "strength 1. The CNN's are fresh at every showing, and the neocognitron gets "
        f"{COPIES_EACH} copies of each digit, up to {COPIES_IN_ALL:,} in all. "
        "Each seed has its own training digits, from 100 to 10,000 of them. "
        "All 10,000 test digits are scored, and the first 300 also under each change."
    ),
    rows=dict.fromkeys(NAMES, Row("measurement")),
    seeds=range(3),
    measure=measure,
    digits=1,
)

"""The neocognitron of 1980 sorts line drawings of digits without labels."""

from collections.abc import Sequence

import numpy as np

from nnbook import Neocognitron1980
from nnbook.data import make_line_digits
from nnbook.studies.study import Outcome, Row, Study, in_parallel

ROWS = {
    "Digits 0 to 4": Row("our reading", "one run, which succeeded"),
    "Digits 0 to 9": Row("our reading", "only with delicate tuning"),
}


def success_rate(count: int, seed: int, networks: int) -> float:
    """The percentage of networks that give each digit its own cell, at every shift."""
    digits, views = make_line_digits(count)[0], make_line_digits(count, shift=2)[0]
    successes = 0
    for rng in np.random.default_rng(seed).spawn(networks):
        cells = Neocognitron1980(random_state=rng).fit(digits).predict(views)
        cells = cells.reshape(count, -1)
        steady = (cells == cells[:, :1]).all()
        successes += bool(steady and len(set(cells[:, 0]) - {-1}) == count)
    return 100 * successes / networks


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    values = {
        row: in_parallel(
            success_rate, [(count, seed, 1 if small else 20) for seed in seeds]
        )
        for row, count in zip(ROWS, (5, 10), strict=True)
    }
    return Outcome(values, {})


STUDY = Study(
    title="The neocognitron of 1980",
    quantity="Networks that succeed, %",
    source="Fukushima (1980)",
    protocol=(
        "Each seed trains 20 networks with the paper's layer sizes, selectivities and "
        "steps. Each digit is shown 20 times, with no label, shifted at random by up to "
        "two pixels each way. A network succeeds if every digit has a different most "
        "active output cell, which is the same at all 25 shifts. The drawings are ours. "
        "So are the fixed connections and first weights, which the paper leaves open; we "
        "chose them on five digits, with other seeds."
    ),
    rows=ROWS,
    seeds=range(5),
    measure=measure,
    digits=0,
)

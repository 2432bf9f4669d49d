"""How many random patterns Hebb's network holds."""

from collections.abc import Sequence

import numpy as np

from nnbook import Hopfield
from nnbook.data import make_patterns
from nnbook.models.hopfield.rules import overlap
from nnbook.studies.study import Outcome, Row, Study, in_parallel

SIZES = (150, 600, 2400)
LOADS = np.arange(6, 31) / 100


def final_overlaps(n: int, seed: int) -> list[float]:
    patterns, means = make_patterns(round(LOADS[-1] * n), n, seed), []
    for load in LOADS:
        stored = patterns[: round(load * n)]
        ends = Hopfield("hebb", random_state=seed).fit(stored).relax(stored[:40]).states
        means.append(round(overlap(ends, stored[:40]).mean(), 4))
    return means


def first_load_below(level: float, means: Sequence[float]) -> float:
    falling = np.minimum.accumulate(means)
    return float(np.interp(-level, -falling, LOADS))


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    values, details = {}, {}
    for row, n in zip(STUDY.rows, SIZES, strict=True):
        runs = in_parallel(
            final_overlaps, [(100 if small else n, seed) for seed in seeds]
        )
        values[row] = [first_load_below(0.9, means) for means in runs]
        details[row] = {"loads": LOADS.tolist(), "overlaps": runs}
    return Outcome(values, details)


STUDY = Study(
    title="The capacity of Hebb's network",
    quantity="Patterns for each neuron",
    source="Amit, Gutfreund and Sompolinsky (1985), for infinitely many neurons",
    protocol=(
        "Random ±1 patterns are stored at loads from 0.06 to 0.30 a neuron, in steps of "
        "0.01. Up to 40 of them relax asynchronously from their stored state. The figure "
        "is the load at which their mean final overlap first falls below 0.9."
    ),
    rows={f"{n:,} neurons": Row("replication", "0.138") for n in SIZES},
    seeds=range(6),
    measure=measure,
    digits=3,
)

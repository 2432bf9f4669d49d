"""The projection rule, on as many ridge patterns as were claimed for water, and more."""

from collections.abc import Sequence

import numpy as np

from nnbook import Hopfield
from nnbook.data import flip_bits, make_ridges
from nnbook.models.hopfield.rules import overlap
from nnbook.studies.study import Outcome, Row, Study, in_parallel

COUNTS = (420, 900, 1300)


def exact_shares(seed: int, small: bool) -> list[float]:
    patterns, shares = make_ridges(20 if small else COUNTS[-1], random_state=seed), []
    for stored in (patterns[:count] for count in COUNTS):
        ends = (
            Hopfield(random_state=seed).fit(stored).relax(flip_bits(stored, 0.04, seed))
        )
        shares.append(100 * float(np.mean(overlap(ends.states, stored) == 1)))
    return shares


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    runs = np.transpose(in_parallel(exact_shares, [(seed, small) for seed in seeds]))
    return Outcome(dict(zip(STUDY.rows, runs.tolist(), strict=True)), {})


STUDY = Study(
    title="The projection rule on ridge patterns",
    quantity="Recalled exactly, %",
    source="",
    protocol=(
        "Synthetic ridge patterns of 2,400 pixels, drawn afresh for each seed. Every "
        "stored pattern is probed with 4% of its pixels reversed, asynchronously, and "
        "counts only if it comes back without a single wrong pixel."
    ),
    rows={f"{count:,} patterns": Row("measurement") for count in COUNTS},
    seeds=range(4),
    measure=measure,
    digits=1,
)

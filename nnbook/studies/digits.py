"""The protocol for a model with a few candidate settings on MNIST."""

import math
import time
from collections.abc import Mapping, Sequence
from typing import Any

from sklearn.base import clone

from nnbook.data import load_mnist
from nnbook.studies.study import Outcome, Row, error_rate, in_parallel

PROTOCOL = (
    "Each choice is made by training on the first 50,000 training images and validating "
    "on the other 10,000. The model is then trained on all 60,000, once for each seed, "
    "and scored on the test images."
)
Entry = tuple[Any, Sequence[Mapping[str, Any]], Row]  # a model, and its candidates


def _timed_error(*job: Any) -> tuple[float, int]:
    started = time.perf_counter()
    return error_rate(*job), math.ceil(time.perf_counter() - started)


def measure_rows(
    rows: Mapping[str, Entry], seeds: Sequence[int], small: bool
) -> Outcome:
    (X, y), test = (
        load_mnist("train", 240 if small else None),
        load_mnist("test", 240 if small else None),
    )
    cut = len(X) * 5 // 6
    validation = (X[:cut], y[:cut]), (X[cut:], y[cut:])
    values, settings = {}, {}
    for row, (model, candidates, _) in rows.items():
        models, best = [clone(model).set_params(**c) for c in candidates], 0
        if len(models) > 1:
            errors = in_parallel(error_rate, [(m, 0, *validation) for m in models])
            # In a small run, rounding could decide between the candidates.
            best = 0 if small else errors.index(min(errors))
        jobs = [(models[best], seed, (X, y), test) for seed in seeds]
        values[row], seconds = zip(*in_parallel(_timed_error, jobs), strict=True)
        settings[row] = {**candidates[best], "seconds of the longest run": max(seconds)}
    return Outcome(values, settings)

"""What a study is: a protocol, the rows it fills, and the code that measures them."""

import time
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from tqdm import tqdm

EPOCHS = sorted({round(2 ** (k / 2)) for k in range(23)})


class Row(NamedTuple):
    """One result. A replication follows the paper's method; our best is free not to."""

    kind: Literal["replication", "our best", "our reading", "baseline", "measurement"]
    published: str = ""


class Outcome(NamedTuple):
    values: Mapping[str, Sequence[float]]  # by row, one value a seed
    settings: Mapping[str, Any]  # by row, what validation chose, or underlying curves


class Study(NamedTuple):
    title: str
    quantity: str
    source: str  # of the published figures, if there are any
    protocol: str
    rows: Mapping[str, Row]
    seeds: Sequence[int]
    measure: Callable[..., Outcome]  # of (seeds, small) and, with `image_shape`, images
    digits: int = 2
    image_shape: tuple[int, int] | None = None  # set if it takes a folder of images


def in_parallel(
    function: Callable[..., Any], jobs: Iterable[tuple[Any, ...]]
) -> list[Any]:
    """function(*job) for each job, in order, with progress on the terminal."""
    calls = [delayed(function)(*job) for job in jobs]
    results = Parallel(return_as="generator")(calls)
    return list(tqdm(results, total=len(calls), delay=3, leave=False))


def seeded(model: Any, seed: int) -> Any:
    """A copy of the model or pipeline in which every part has this seed."""
    seeds = {name: seed for name in model.get_params() if name.endswith("random_state")}
    return clone(model).set_params(**seeds)


def error_rate(model: Any, seed: int, train: Any, test: Any) -> float:
    """The percentage of `test` that a copy of the model gets wrong after `train`."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return 100 * (1 - seeded(model, seed).fit(*train).score(*test))


def first_good_run(
    model: Any,
    examples: tuple[Any, ...],
    good_enough: Callable[[Any], bool],
    parameter: str = "max_epochs",
    values: Sequence[int] = EPOCHS,
) -> tuple[float, int]:
    """The seconds of the first good enough run, and the parameter's value in it."""
    for value in values:
        model.set_params(**{parameter: value})
        started = time.perf_counter()
        model.fit(*examples)
        seconds = time.perf_counter() - started
        if good_enough(model):
            return seconds, value
    raise RuntimeError(f"{model} never became good enough.")


def mean_and_spread(values: ArrayLike, digits: int) -> str:
    mean, spread = np.asarray(values).mean(), np.asarray(values).std(ddof=1)
    return f"{mean:z.{digits}f}\xa0±\xa0{spread:.{digits}f}".replace("-", "−")

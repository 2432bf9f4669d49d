"""What a study is: a protocol, the rows it fills, and the code that measures them."""

import warnings
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from tqdm import tqdm

Seeds = Sequence[int]
Examples = tuple[np.ndarray, np.ndarray]
jobs_at_once: set[int] = set()  # in each call of `in_parallel`, for the record


class Row(NamedTuple):
    """One result. A replication follows the paper's method; our best is free not to."""

    kind: Literal["replication", "our best", "our reading", "baseline", "measurement"]
    published: str = ""


class Outcome(NamedTuple):
    values: Collection[ArrayLike]  # in the order of the rows, one value a seed
    settings: Mapping[str, Any] = {}  # what validation chose, or underlying curves


class Study(NamedTuple):
    title: str
    quantity: str
    protocol: str
    rows: Mapping[str, Row]
    seeds: Seeds
    measure: Callable[..., Outcome]  # of (seeds, small) and, with `image_shape`, images
    source: str = ""  # of the published figures, if there are any
    digits: int = 2
    image_shape: tuple[int, int] | None = None  # set if it takes a folder of images


def in_parallel(function: Callable[..., Any], jobs: Iterable[Any]) -> list[Any]:
    """function(*job) for each job, in order, with progress on the terminal."""
    calls = [delayed(function)(*job) for job in jobs]
    jobs_at_once.add(min(len(calls), effective_n_jobs(None)))
    results = Parallel(return_as="generator")(calls)
    return list(tqdm(results, total=len(calls), delay=3, leave=False))


def each_seed(function: Callable[..., Any], seeds: Seeds, *arguments: Any) -> list[Any]:
    """function(seed, *arguments) for each seed, in parallel."""
    return in_parallel(function, [(seed, *arguments) for seed in seeds])


def seeded(model: Any, seed: int) -> Any:
    """A copy of the model or pipeline in which every part has this seed."""
    seeds = {name: seed for name in model.get_params() if name.endswith("random_state")}
    return clone(model).set_params(**seeds)


def error_rate(seed: int, model: Any, train: Examples, test: Examples) -> float:
    """The percentage of `test` that a copy of the model gets wrong after `train`."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return 100 * (1 - seeded(model, seed).fit(*train).score(*test))


def mean_and_spread(values: ArrayLike, digits: int) -> str:
    mean, spread = np.asarray(values).mean(), np.asarray(values).std(ddof=1)
    return f"{mean:z.{digits}f}\xa0±\xa0{spread:.{digits}f}".replace("-", "−")

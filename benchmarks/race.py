"""One comparison: the same job given to our model and to its peers."""

import time
import tracemalloc
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

ROUNDS = 5
LEAST_SECONDS = 0.1  # a quicker call is repeated, to be timed reliably
REST_SECONDS = 0.2  # idle threads spin for a while, and would slow the next entrant


class Entrant(NamedTuple):
    fit: Callable[[], Any]  # returns the trained model
    predict: Callable[[Any], Any]  # takes it, and returns its answers


class Race(NamedTuple):
    model: str
    job: str
    ours: Entrant
    peers: Mapping[str, Entrant]
    quality: Callable[[Any], float]  # of the answers; more is better
    tolerance: float  # how much less than a peer's quality still counts as equal
    shared: Callable[[], Any] | None = None  # the BLAS calls that both sides' fits need
    baseline: bool = False  # whether the peer is only our own plain version


class Result(NamedTuple):
    fit: float
    predict: float
    quality: float
    peak: int  # bytes of Python and NumPy memory in one fit and one prediction


def estimator(
    model: Any, train: tuple[Any, ...], test: Any, method: str = "predict"
) -> Entrant:
    """An entrant that follows scikit-learn's conventions."""
    return Entrant(
        lambda: model.fit(*train), lambda fitted: getattr(fitted, method)(test)
    )


def accuracy(labels: np.ndarray) -> Callable[[Any], float]:
    return lambda answers: float(np.mean(answers == labels))


def seconds(function: Callable[..., Any], *arguments: Any) -> float:
    calls, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < LEAST_SECONDS:
        function(*arguments)
        calls += 1
    return elapsed / calls


def turn(entrant: Entrant, model: Any) -> tuple[float, float]:
    time.sleep(REST_SECONDS)
    return seconds(entrant.fit), seconds(entrant.predict, model)


def peak_bytes(entrant: Entrant) -> int:
    tracemalloc.start()
    entrant.predict(entrant.fit())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def products(shapes: Iterable[tuple[int, int, int]], times: int) -> Callable[[], None]:
    """Bare matrix products of (rows, inner, columns), each done this many times."""
    pairs = [
        [np.ones(shape, np.float32) for shape in [(m, k), (k, n), (m, n)]]
        for m, k, n in shapes
    ]

    def multiply() -> None:
        for _ in range(times):
            for A, B, out in pairs:
                np.matmul(A, B, out=out)

    return multiply


def dense_products(
    sizes: Sequence[int], batch: int, updates: int
) -> Callable[[], None]:
    """The products of both passes through dense layers of these sizes."""
    layers = list(pairwise(sizes))
    shapes = [shape for n, m in layers for shape in [(batch, n, m), (m, batch, n)]]
    return products(shapes + [(batch, m, n) for n, m in layers[1:]], updates)


def run(race: Race) -> tuple[Result, dict[str, Result]]:
    """Median times for us and for each peer, who take turns so that all meet the same load."""
    entrants = [race.ours, *race.peers.values()]
    models = [entrant.fit() for entrant in entrants]  # this also compiles
    pairs = list(zip(entrants, models, strict=True))
    qualities = [race.quality(entrant.predict(model)) for entrant, model in pairs]
    rounds = [[turn(*pair) for pair in pairs] for _ in range(ROUNDS)]
    ours, *peers = (
        Result(fit, predict, quality, peak_bytes(entrant))
        for (fit, predict), quality, entrant in zip(
            np.median(rounds, axis=0), qualities, entrants, strict=True
        )
    )
    return ours, dict(zip(race.peers, peers, strict=True))

"""Whether two small runs of a study differ by more than another processor would make them.

Training amplifies rounding, which moves a few fits a little and turns a few answers.
A change to a model moves most of its fits, or some of them far.
"""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

TIME = re.compile(r"^seconds|, µ?s$")

# How far a class's fingerprints may move, as shares: any one, and the median one.
ANY_FIT, MEDIAN_FIT = 0.03, 0.002
MEDIAN_FIT_OF = {
    "ConvNet": 0.015,  # max pooling turns rounding into another route for the gradient
    "MLPClassifier": 0.0005,  # ends at nearly the same outputs, however it is trained
}
# How far a result may move: by a share, or by points of a percentage.
SHARE, POINTS = 0.01, 2
STRAY_RESULTS = 0.05  # the share that may move further, where one answer is many points


def without_times(results: Mapping[str, Any]) -> dict[str, Any]:
    """All but the entries named "seconds…", "…, s" or "…, µs", at any depth."""
    return {
        name: without_times(entry) if isinstance(entry, Mapping) else entry
        for name, entry in results.items()
        if not TIME.search(name)
    }


def drift(then: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    """A line for each difference between two small runs that rounding cannot explain."""
    return [
        *_moved_models(then["fingerprints"], now["fingerprints"]),
        *_moved_results(then["results"], now["results"]),
    ]


def _moved_models(
    then: Mapping[str, list[float]], now: Mapping[str, list[float]]
) -> Iterator[str]:
    for kind in {**then, **now}:
        old, new = then.get(kind, []), now.get(kind, [])
        if len(old) != len(new):
            yield f"{kind} was trained {len(old)} times, and is trained {len(new)} times"
            continue
        moves = np.abs(np.subtract(new, old)) / np.maximum(old, np.finfo(float).eps)
        typical, most = np.median(moves), moves.max()
        allowed = MEDIAN_FIT_OF.get(kind, MEDIAN_FIT)
        if not (typical <= allowed and most <= ANY_FIT):
            yield f"{kind}'s outputs moved by {typical:.2%}, and at most by {most:.2%}"


def _moved_results(then: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    old, new = dict(_leaves(then)), dict(_leaves(now))
    if unmatched := old.keys() ^ new.keys():
        return [f"{path} is in only one of the runs" for path in sorted(unmatched)]
    moved = [
        f"{path} was {old[path]}, and is {new[path]}"
        for path in old
        if not _close(old[path], new[path], POINTS if "%" in path else 0)
    ]
    return moved if len(moved) > STRAY_RESULTS * len(old) else []


def _close(old: Any, new: Any, points: float) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=SHARE, abs_tol=points)
    return old == new


def _leaves(entry: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(entry, dict | list):
        for key, part in entry.items() if isinstance(entry, dict) else enumerate(entry):
            yield from _leaves(part, f"{path}[{key!r}]")
    else:
        yield path, entry

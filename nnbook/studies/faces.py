"""The protocol for every result on the ORL faces."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from nnbook.data import add_variants, load_faces, shrink, split_faces
from nnbook.studies.study import Outcome, in_parallel, seeded

PROTOCOL = (
    "Each seed divides every person's ten photographs at random into five for training "
    "and five for testing. Where a row has several candidate settings, each division "
    "chooses among them by five-fold cross-validation within its training photographs. "
    "There are only 400 photographs, so the choice of candidates has still seen the "
    "test faces indirectly."
)


class Recogniser(NamedTuple):
    model: Any
    reduction: int = 4  # 112 × 92 pixels become 28 × 23
    variants: bool = False  # also train on shifted and mirrored copies


def _accuracy(
    recogniser: Recogniser,
    X: np.ndarray,
    y: np.ndarray,
    train: Any,
    test: Any,
    seed: int,
) -> float:
    model, examples = seeded(recogniser.model, seed), (X[train], y[train])
    model.fit(*(add_variants(*examples) if recogniser.variants else examples))
    return 100 * model.score(X[test], y[test])


def choose_and_test(
    candidates: Mapping[str, Recogniser], seed: int, small: bool
) -> tuple[float, str]:
    """The test accuracy of the candidate that cross-validation prefers, and its name."""
    faces, y = load_faces()
    X = {r: shrink(faces, r) for r in {c.reduction for c in candidates.values()}}
    train, test = split_faces(seed)
    if small:
        train, test = train[:100], test[:100]  # twenty people
    folds = [
        (np.setdiff1d(train, train[k::5]), train[k::5])
        for k in range(1 if small else 5)
    ]

    def validated(name: str) -> float:
        candidate = candidates[name]
        return sum(
            _accuracy(candidate, X[candidate.reduction], y, *fold, seed)
            for fold in folds
        )

    names = list(candidates)[:2] if small else list(candidates)
    best = max(names, key=validated) if len(names) > 1 else names[0]
    if small:  # rounding could have decided between the candidates
        best = names[0]
    chosen = candidates[best]
    return _accuracy(chosen, X[chosen.reduction], y, train, test, seed), best


def measure_rows(
    rows: Mapping[str, Mapping[str, Recogniser]], seeds: Sequence[int], small: bool
) -> Outcome:
    values, settings = {}, {}
    for row, candidates in rows.items():
        runs = in_parallel(
            choose_and_test, [(candidates, seed, small) for seed in seeds]
        )
        values[row], settings[row] = zip(*runs, strict=True)
    return Outcome(values, settings)

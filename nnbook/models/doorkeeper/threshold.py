"""The cosine that a visitor must exceed, from the scores of known impostors."""

import math
from typing import NamedTuple

import numpy as np

from nnbook.core.distances import squared_lengths
from nnbook.core.memory import blocks, in_blocks

COPY = 1 - 1e-9  # above this cosine, two descriptions differ only by rounding
CROWD = 7  # with 21 pairs, this many members can set a threshold among themselves
OTHER_CAMERA = (
    "the strangers were photographed or described in another way, and cannot set the "
    "threshold. Take strangers from the door's own camera, or enrol more people."
)


def threshold_for(scores: np.ndarray, rate: float) -> float:
    """The k-th largest of m scores, for k = ⌊rate · (m + 1)⌋, and at least 1."""
    m = len(scores)
    k = min(max(math.floor(rate * (m + 1) + 1e-9), 1), m)
    return float(np.sort(scores)[-k]) if m else -1.0


def scores_needed(rate: float) -> int:
    """The least m for which rate · (m + 1) reaches 1."""
    return math.ceil((1 - 1e-9) / rate - 1)


def outlier_level(scores: np.ndarray) -> float:
    """The cosine whose log(1 − cosine) is three robust deviations below the median."""
    logs = np.log(1 - scores[scores < COPY])
    if (
        len(logs)
        and (deviation := 1.48 * np.median(abs(logs - np.median(logs)))) > 1e-9
    ):
        return float(1 - np.exp(np.median(logs) - 3 * deviation))
    return COPY


class Scores(NamedTuple):
    """Best cosines between supposedly different people, and the member behind each."""

    cosines: np.ndarray
    members: np.ndarray

    def trusted(self, level: float) -> np.ndarray:
        """The cosines, less all those of any member who has one above this level."""
        met_again = self.members[self.cosines > level]
        return self.cosines[~np.isin(self.members, met_again)]


def compare_members(gallery: np.ndarray, members: np.ndarray) -> tuple[Scores, float]:
    """The members' scores as impostors, and a good score between one's own photographs."""
    other, own = np.empty((2, len(gallery)))
    for rows in blocks(len(gallery), len(gallery)):
        cosines, same = gallery[rows] @ gallery.T, members[rows, None] == members
        other[rows] = cosines.max(axis=1, where=~same, initial=-np.inf)
        own[rows] = cosines.max(axis=1, where=same & (cosines < COPY), initial=-np.inf)
    found, own = np.isfinite(other), own[np.isfinite(own)]
    good = float(np.quantile(own, 2 / 3)) if len(own) else COPY
    return Scores(other[found], members[found]), good


def require_agreement(floor: np.ndarray, scores: np.ndarray) -> None:
    """Refuse known strangers who all score less than the members do as impostors."""
    if len(floor) and len(scores) and np.median(floor) > scores.max():
        raise ValueError(
            f"The members are more like each other than any known stranger is like "
            f"them. Either one person has two names, or {OTHER_CAMERA}"
        )


def threshold_of_many(
    strangers: Scores, impostors: Scores, own: float, rate: float
) -> float:
    """The stricter of the known strangers' threshold and the members' own."""
    floor = impostors.trusted(outlier_level(impostors.cosines))
    # If many strangers have joined, their scores are no outliers; but they beat every
    # impostor, and are as good as a member's own.
    level = min(outlier_level(strangers.cosines), floor.max(initial=own))
    scores = strangers.trusted(level)
    if len(floor) < scores_needed(rate):
        require_agreement(floor, scores)
    return max(threshold_for(scores, rate), threshold_for(floor, rate))


def threshold_of_few(
    strangers: Scores, impostors: Scores, own: float, rate: float
) -> float:
    """The same, for members who are too few to overrule the known strangers."""
    floor, level = impostors.trusted(own), outlier_level(strangers.cosines)
    if np.mean((level < strangers.cosines) & (strangers.cosines < COPY)) > 1 / 3:
        level = COPY  # so many are a second kind of stranger, not members met again
    scores = strangers.cosines[strangers.cosines <= level]
    require_agreement(floor, scores)
    return max(threshold_for(scores, rate), min(threshold_for(floor, rate), level))


def stands_apart(gallery: np.ndarray, strangers: np.ndarray) -> bool:
    """Whether the gallery lies much further from the strangers' mean than they all do."""
    mean = strangers.mean(axis=0)
    furthest = squared_lengths(strangers - mean).max()
    return bool(np.median(squared_lengths(gallery - mean)) > 1.5 * furthest)


def _require_scores(m: int, rate: float, which: str) -> None:
    if m < (needed := scores_needed(rate)):
        raise ValueError(
            f"A false-accept rate of {rate} needs at least {needed} descriptions of "
            f"strangers {which}, not {m}."
        )


def best_matches(
    rows: np.ndarray, gallery: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each unit row, the nearest row of the gallery and the cosine with it."""
    if not len(gallery):
        raise ValueError("Nobody is enrolled yet.")
    best = in_blocks(lambda X: (X @ gallery.T).argmax(axis=1), rows, len(gallery))
    return best, np.vecdot(rows, gallery[best])


def find_threshold(
    gallery: np.ndarray, names: np.ndarray, known: np.ndarray, rate: float
) -> float:
    """The threshold for these members, given descriptions of known strangers."""
    best, scores = best_matches(known, gallery)
    real = np.flatnonzero(known.any(axis=1))
    _require_scores(len(real), rate, "that are not blank")
    numbers = {name: k for k, name in enumerate(dict.fromkeys(names))}
    members = np.array([numbers[name] for name in names])
    strangers = Scores(scores[real], members[best[real]])
    impostors, own = compare_members(gallery, members)
    left = int(np.sum(np.r_[strangers.cosines, impostors.cosines] < COPY))
    _require_scores(left, rate, "that have not been enrolled")
    if len(numbers) == 1 and stands_apart(gallery, known[real]):
        raise ValueError(
            f"The only member is unlike all the known strangers. Probably {OTHER_CAMERA}"
        )
    rule = threshold_of_many if len(numbers) >= CROWD else threshold_of_few
    return rule(strangers, impostors, own, rate)

"""Chapter 11: admitting the members of a small group, and nobody else."""

import math
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array

from nnbook.core.distances import directions, squared_lengths
from nnbook.core.memory import blocks, in_blocks
from nnbook.core.parameters import SHARE, check_parameters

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


# Kept outside the doors, since all of a door's attributes are saved with it.
_thresholds: WeakKeyDictionary["Doorkeeper", dict[float, float]] = WeakKeyDictionary()


class Doorkeeper:
    """Names the nearest member by cosine, unless strangers often come as near.

    It reads descriptions, one row for each photograph, from any fixed network. Members
    come and go without training, and the threshold follows.

    Members are impostors to each other, which gives the threshold a floor if the known
    strangers came from another camera. With fewer than seven members the floor is too
    rough: a plain mismatch of cameras is refused, and a slight one cannot be seen.
    A score that stands far above the rest is taken for a member met again, as a known
    stranger or under a second name, and does not count.

    Parameters
    ----------
    strangers : array-like of shape (m, n)
        Descriptions of other people, from which the threshold is set. They may join.
    false_accept_rate : float
        The share of other strangers' photographs that may be admitted, on average. Many
        photographs of few strangers set it only roughly, and tend to let in more.

    Attributes
    ----------
    names : numpy.ndarray
        Whose each enrolled description is.
    """

    def __init__(self, strangers: ArrayLike, false_accept_rate: float = 0.05) -> None:
        self.false_accept_rate = false_accept_rate
        check_parameters(self, {"false_accept_rate": SHARE})
        self.strangers = directions(check_array(strangers, dtype=float))
        self.gallery = np.empty((0, self.strangers.shape[1]))
        self.names = np.empty(0, object)

    def enrol(self, descriptions: ArrayLike, names: ArrayLike) -> Self:
        """Add descriptions, with one name for them all or a name for each."""
        rows = self._rows(descriptions)
        if np.shape(names) not in ((), (len(rows),)):
            raise ValueError(f"Give one name, or {len(rows)}, not {np.size(names)}.")
        if not rows.any(axis=1).all():
            raise ValueError("A blank description, all zeros, cannot be enrolled.")
        self.names = np.append(
            self.names, np.broadcast_to(np.array(names, object), len(rows))
        )
        self.gallery = np.concatenate([self.gallery, rows])
        _thresholds.pop(self, None)
        return self

    def remove(self, name: object) -> Self:
        """Forget every description of this member."""
        if (others := self.names != name).all():
            raise ValueError(f"Nobody named {name!r} is enrolled.")
        self.gallery, self.names = self.gallery[others], self.names[others]
        _thresholds.pop(self, None)
        return self

    def match(self, descriptions: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """For each description, the nearest member's name and the cosine with it."""
        best, cosines = self._nearest(self._rows(descriptions))
        return self.names[best], cosines

    @property
    def threshold(self) -> float:
        """The cosine to be exceeded, with the members as they now are."""
        known, rate = _thresholds.setdefault(self, {}), self.false_accept_rate
        if rate not in known:
            known[rate] = self._find_threshold(rate)
        return known[rate]

    def identify(self, descriptions: ArrayLike) -> np.ndarray:
        """A member's name for each description, or None for a stranger."""
        names, cosines = self.match(descriptions)
        blank = ~np.any(descriptions, axis=1)
        names[(cosines <= self.threshold) | blank] = None
        return names

    def _find_threshold(self, rate: float) -> float:
        best, scores = self._nearest(self.strangers)
        real = np.flatnonzero(self.strangers.any(axis=1))
        _require_scores(len(real), rate, "that are not blank")
        numbers = {name: k for k, name in enumerate(dict.fromkeys(self.names))}
        members = np.array([numbers[name] for name in self.names])
        strangers = Scores(scores[real], members[best[real]])
        impostors, own = compare_members(self.gallery, members)
        left = int(np.sum(np.r_[strangers.cosines, impostors.cosines] < COPY))
        _require_scores(left, rate, "that have not been enrolled")
        if len(numbers) == 1 and stands_apart(self.gallery, self.strangers[real]):
            raise ValueError(
                f"The only member is unlike all the known strangers. Probably "
                f"{OTHER_CAMERA}"
            )
        rule = threshold_of_many if len(numbers) >= CROWD else threshold_of_few
        return rule(strangers, impostors, own, rate)

    def _nearest(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if not len(self.names):
            raise ValueError("Nobody is enrolled yet.")
        best = in_blocks(
            lambda X: (X @ self.gallery.T).argmax(axis=1), rows, len(self.names)
        )
        return best, np.vecdot(rows, self.gallery[best])

    def _rows(self, descriptions: ArrayLike) -> np.ndarray:
        rows = check_array(descriptions, dtype=float)
        if rows.shape[1] != self.strangers.shape[1]:
            raise ValueError(
                f"A description has {self.strangers.shape[1]} numbers, not {rows.shape[1]}."
            )
        return directions(rows)

"""A door that knows its members, and takes new ones without training."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array

from nnbook._kernels.blocks import blocks
from nnbook.core.model import state
from nnbook.core.parameters import SHARE, check_parameters
from nnbook.core.vectors import directions
from nnbook.models.doorkeeper.rules import (
    COPY,
    OTHER_CAMERA,
    Scores,
    best_matches,
    identify,
    scores_needed,
    stands_apart,
    threshold_of_few,
    threshold_of_many,
)

CROWD = 7  # with 21 pairs, this many members can set a threshold among themselves


def matches(rows: np.ndarray, gallery: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`best_matches`, for any number of rows."""
    if not len(gallery):
        raise ValueError("Nobody is enrolled yet.")
    found = (best_matches(rows[b], gallery) for b in blocks(len(rows), len(gallery)))
    best, cosines = map(np.concatenate, zip(*found, strict=True))
    return best, cosines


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


def _require_scores(m: int, rate: float, which: str) -> None:
    if m < (needed := scores_needed(rate)):
        raise ValueError(
            f"A false-accept rate of {rate} needs at least {needed} descriptions of "
            f"strangers {which}, not {m}."
        )


def find_threshold(
    gallery: np.ndarray, names: np.ndarray, known: np.ndarray, rate: float
) -> float:
    """The threshold for these members, given descriptions of known strangers."""
    best, scores = matches(known, gallery)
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

    _state = state("false_accept_rate", "strangers", "gallery", "names", "_settled")

    def __init__(self, strangers: ArrayLike, false_accept_rate: float = 0.05) -> None:
        self.false_accept_rate = false_accept_rate
        check_parameters(self, false_accept_rate=SHARE)
        self.strangers = directions(check_array(strangers, dtype=float))
        self.gallery = np.empty((0, self.strangers.shape[1]))
        self.names = np.empty(0, object)
        self._settled: tuple[float, float] | None = None  # a rate, and its threshold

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
        self._settled = None
        return self

    def remove(self, name: object) -> Self:
        """Forget every description of this member."""
        if (others := self.names != name).all():
            raise ValueError(f"Nobody named {name!r} is enrolled.")
        self.gallery, self.names = self.gallery[others], self.names[others]
        self._settled = None
        return self

    def match(self, descriptions: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """For each description, the nearest member's name and the cosine with it."""
        best, cosines = matches(self._rows(descriptions), self.gallery)
        return self.names[best], cosines

    @property
    def threshold(self) -> float:
        """The cosine to be exceeded, with the members as they now are."""
        rate = self.false_accept_rate
        if not self._settled or self._settled[0] != rate:
            found = find_threshold(self.gallery, self.names, self.strangers, rate)
            self._settled = rate, found
        return self._settled[1]

    def identify(self, descriptions: ArrayLike) -> np.ndarray:
        """A member's name for each description, or None for a stranger."""
        names, cosines = self.match(descriptions)
        cosines[~np.any(descriptions, axis=1)] = -np.inf  # a blank is nobody
        return identify(names, cosines, self.threshold)

    def _rows(self, descriptions: ArrayLike) -> np.ndarray:
        rows = check_array(descriptions, dtype=float)
        if rows.shape[1] != self.strangers.shape[1]:
            raise ValueError(
                f"A description has {self.strangers.shape[1]} numbers, not {rows.shape[1]}."
            )
        return directions(rows)

"""A door that knows its members, and takes new ones without training."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array

from nnbook.core.distances import directions
from nnbook.core.parameters import SHARE, check_parameters
from nnbook.models.doorkeeper.threshold import best_matches, find_threshold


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
        best, cosines = best_matches(self._rows(descriptions), self.gallery)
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
        blank = ~np.any(descriptions, axis=1)
        names[(cosines <= self.threshold) | blank] = None
        return names

    def _rows(self, descriptions: ArrayLike) -> np.ndarray:
        rows = check_array(descriptions, dtype=float)
        if rows.shape[1] != self.strangers.shape[1]:
            raise ValueError(
                f"A description has {self.strangers.shape[1]} numbers, not {rows.shape[1]}."
            )
        return directions(rows)

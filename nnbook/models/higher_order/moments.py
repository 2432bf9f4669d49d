"""Moments of an image that do not change when it is shifted, scaled or turned."""

from functools import cache
from math import factorial
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin

from nnbook.core.images import image_inputs, ink, shape_inputs
from nnbook.core.parameters import COUNT, Allowed, check_parameters, one_of
from nnbook.core.tags import keeps_float32, takes_images

DISC = 2.2  # the radius of Zernike's disc, in root mean square distances of the ink


def centred_ink(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each ink pixel's place z = u + iv from the centre of mass, and its amount."""
    rows, columns = np.nonzero(image)
    z, mass = columns - 1j * rows, image[rows, columns]
    return z - mass @ z / mass.sum(), mass


def complex_moments(z: np.ndarray, mass: np.ndarray, order: int) -> np.ndarray:
    """c[p, q] = Σ mass · z^p · conj(z)^q, for p and q up to `order`."""
    powers = np.vander(z, order + 1, increasing=True)
    return (mass * powers.T) @ powers.conj()


def hu_moments(image: np.ndarray) -> np.ndarray:
    """Hu's seven invariants. The last changes sign in a mirror."""
    z, mass = centred_ink(image)
    area = mass.sum()
    c = complex_moments(z / np.sqrt(area), mass / area, 3)
    twist = c[3, 0] * c[1, 2] ** 3
    sizes = np.abs([c[2, 0], c[3, 0], c[2, 1]]) ** 2
    return np.array(
        [c[1, 1].real, *sizes, twist.real, (c[2, 0] * c[1, 2] ** 2).real, twist.imag]
    )


@cache
def zernike_polynomials(order: int) -> dict[tuple[int, int], np.ndarray]:
    """For each degree d from 2 and each m, V_dm's coefficients of z^p conj(z)^q."""
    polynomials = {}
    for d in range(2, order + 1):
        for m in range(d % 2, d + 1, 2):
            polynomials[d, m] = table = np.zeros((order + 1, order + 1))
            for s in range((d - m) // 2 + 1):
                p, q = (d + m) // 2 - s, (d - m) // 2 - s
                table[p, q] = (
                    (-1) ** s
                    * factorial(d - s)
                    / (factorial(s) * factorial(p) * factorial(q))
                )
    return polynomials


def zernike_moments(image: np.ndarray, order: int) -> np.ndarray:
    """|A_dm|: the size of the ink's projection on each Zernike polynomial."""
    z, mass = centred_ink(image)
    shares = mass / mass.sum()
    z = z / (DISC * np.sqrt(shares @ np.abs(z) ** 2) or 1)
    inside = np.abs(z) <= 1
    c = complex_moments(z[inside], shares[inside], order)
    return np.abs(
        [
            (d + 1) / np.pi * np.vdot(V, c)
            for (d, _), V in zernike_polynomials(order).items()
        ]
    )


class MomentFeatures(TransformerMixin, BaseEstimator):
    """Numbers that describe a shape whatever its position, size and angle.

    It takes stacks of images, each of one shape on a plain background, light or dark,
    with a margin all round.
    Nothing is learned; put a classifier after it in a pipeline. A blank image gives zeros.

    Parameters
    ----------
    kind : {"zernike", "hu"}
        The sizes of Zernike moments, or Hu's seven invariants, each under the root that
        makes it proportional to a single moment.
    order : int
        The highest degree of Zernike moment, from 2 to 30. Order 12 gives 47 numbers.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {
        "kind": one_of("zernike", "hu"),
        "order": Allowed(
            "a whole number from 2 to 30", lambda v: COUNT.accepts(v) and 2 <= v <= 30
        ),
    }

    def __init__(self, kind: str = "zernike", order: int = 12) -> None:
        self.kind = kind
        self.order = order

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Check the parameters and the images."""
        check_parameters(self, self._allowed)
        shape_inputs(self, X)
        return self

    def _features(self, image: np.ndarray) -> np.ndarray:
        if not image.any():
            return np.zeros(
                7 if self.kind == "hu" else len(zernike_polynomials(self.order))
            )
        if self.kind == "zernike":
            return zernike_moments(image, self.order)
        invariants = hu_moments(image)
        return np.sign(invariants) * np.abs(invariants) ** (
            1 / np.array([1, 2, 2, 2, 4, 3, 4])
        )

    def transform(self, X: ArrayLike) -> np.ndarray:
        """One row of features for each image."""
        images = image_inputs(self, X)
        return np.array([self._features(image) for image in ink(images)], images.dtype)

    def __sklearn_tags__(self) -> Any:
        return takes_images(keeps_float32(super().__sklearn_tags__()))

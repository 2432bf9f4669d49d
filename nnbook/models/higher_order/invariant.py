"""Higher-order neurons whose weights are tied so that they ignore a transformation."""

from typing import Any, ClassVar, Self

import numpy as np
from numba import njit
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator

from nnbook.core.images import image_inputs, ink, require_stack, shape_inputs
from nnbook.core.inputs import training_labels
from nnbook.core.memory import in_blocks
from nnbook.core.outputs import MostActiveWins, scores
from nnbook.core.parameters import COUNT, POSITIVE, Allowed, check_parameters
from nnbook.core.tags import takes_images

MOST_PIXELS = 400  # ten million triangles


def displacement_sums(image: np.ndarray) -> np.ndarray:
    """Σ x_i x_j over the pairs of pixels at each displacement: the autocorrelation."""
    shape = [2 * side - 1 for side in image.shape]  # room enough not to wrap round
    spectrum = np.fft.rfft2(image, shape)
    return np.fft.fftshift(np.fft.irfft2(np.abs(spectrum) ** 2, shape))


@njit(cache=True, error_model="numpy")
def triangle_sums(x: np.ndarray, D: np.ndarray, bins: int) -> np.ndarray:
    """Σ x_i x_j x_k over the triangles of each shape; D holds the pixels' distances."""
    sums = np.zeros((bins, bins))
    for i in range(len(x)):
        for j in range(i):
            for k in range(j):
                low, high = min(D[i, k], D[j, k]), max(D[i, k], D[j, k])
                shortest, longest = min(D[i, j], low), max(D[i, j], high)
                middle = max(low, min(D[i, j], high))
                row = min(int(bins * shortest / longest), bins - 1)
                column = min(int(bins * (2 * middle / longest - 1)), bins - 1)
                sums[row, column] += x[i] * x[j] * x[k]
    return sums


def triangle_shapes(image: np.ndarray, bins: int) -> np.ndarray:
    """`triangle_sums` for the ink of an image, or for a sample of it if there is much."""
    places = np.argwhere(image)
    if len(places) > MOST_PIXELS:
        places = np.random.default_rng(0).choice(places, MOST_PIXELS, replace=False)
    return triangle_sums(image[tuple(places.T)], cdist(places, places), bins)


class InvariantHONN(MostActiveWins, BaseEstimator):
    """A higher-order layer that can tell a few distinct shapes apart after one view.

    It takes stacks of images, each of one shape on a plain background, light or dark,
    with a margin all round. For many small, similar shapes, `MomentFeatures` is better.
    Its weights are those to which the delta rule converges, found by least squares.

    Parameters
    ----------
    order : {2, 3}
        Order 2 has a weight for each displacement between two pixels, and ignores
        shifts and half turns. Order 3 has one for each shape of triangle, and ignores
        shifts, rotation, scale and mirroring. It looks at no more than 400 ink pixels.
    bins : int
        For order 3, the number of steps in each of the two ratios of a triangle's sides.
    ridge : float
        The penalty on the squared weights, relative to the variance of the tied sums.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {
        "order": Allowed("2 or 3", lambda v: COUNT.accepts(v) and v in (2, 3)),
        "bins": COUNT,
        "ridge": POSITIVE,
    }

    def __init__(self, order: int = 3, *, bins: int = 8, ridge: float = 0.01) -> None:
        self.order = order
        self.bins = bins
        self.ridge = ridge

    def tied_sums(self, X: ArrayLike) -> np.ndarray:
        """What each weight multiplies, for each image, as shares of the image's total."""
        check_parameters(self, self._allowed)
        require_stack(self, X)
        return self._sums(ink(np.asarray(X)))

    def _sums(self, images: np.ndarray) -> np.ndarray:
        if self.order == 2:
            sums = np.array([displacement_sums(image) for image in images])
        else:
            sums = np.array([triangle_shapes(image, self.bins) for image in images])
        totals = sums.sum(axis=(1, 2), keepdims=True)
        return sums / np.where(totals > 0, totals, 1)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the weights."""
        check_parameters(self, self._allowed)
        images = shape_inputs(self, X)
        classes = training_labels(self, images[:, 0], y)
        Phi = self.tied_sums(images).reshape(len(images), -1)
        Y, mean = np.eye(len(self.classes_))[classes], Phi.mean(axis=0)
        U, s, V = np.linalg.svd(Phi - mean, full_matrices=False)
        s[s < 1e-10 * np.linalg.norm(Phi)] = (
            0  # rounding error is nothing to learn from
        )
        shrunk = s / (s**2 + self.ridge * (s @ s / len(Phi) or 1))
        self.weights_ = (Y.T @ U * shrunk) @ V
        self.bias_ = Y.mean(axis=0) - self.weights_ @ mean
        return self

    def _outputs(self, X: ArrayLike) -> np.ndarray:
        images = image_inputs(self, X)

        def outputs(block: np.ndarray) -> np.ndarray:
            return (
                self._sums(block).reshape(len(block), -1) @ self.weights_.T + self.bias_
            )

        return in_blocks(outputs, ink(images), self.weights_.shape[1]).astype(
            images.dtype
        )

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The outputs, whose targets were 1 and 0. For two classes, their difference."""
        return scores(self._outputs(X))

    def __sklearn_tags__(self) -> Any:
        return takes_images(super().__sklearn_tags__())

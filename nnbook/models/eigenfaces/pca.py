"""Principal components by linear algebra: the eigenfaces."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from nnbook.core.inputs import training_inputs
from nnbook.core.memory import require_memory
from nnbook.core.parameters import COUNT, Allowed, check_parameters
from nnbook.core.scaling import mean_and_variance
from nnbook.core.subspaces import principal_axes
from nnbook.models.eigenfaces.coder import LinearCoder, require_room

VARIANCE_KEPT = 0.95
DOUBLE = np.dtype(float)


def centred(
    X: np.ndarray, dtype: np.dtype = DOUBLE
) -> tuple[np.ndarray, np.ndarray, float]:
    """The mean, X less it, and the total variance. AᵀA squares rounding, hence float64."""
    require_memory(
        X.size + 4 * min(X.shape) ** 2,
        f"Finding the principal components of {X.shape[0]:,} × {X.shape[1]:,} values",
        "Use HebbianPCA.",
    )
    mean, variance = mean_and_variance(X)
    origin = mean.astype(dtype)
    total = float(np.sum(variance + (mean - origin) ** 2))  # about the rounded mean
    return mean.astype(X.dtype), X - origin, total


class Eigenfaces(LinearCoder, BaseEstimator):
    """The directions in which the examples vary most: principal component analysis.

    Parameters
    ----------
    n_components : int or None
        How many to keep. None keeps enough for 95% of the variance.

    Attributes
    ----------
    mean_ : numpy.ndarray
        The average example, flattened.
    components_ : numpy.ndarray
        The unit eigenvectors, one a row, each with its largest entry positive.
    explained_variance_, explained_variance_ratio_ : numpy.ndarray
        The variance along each (dividing by N), and its share of the total.
    training_error_ : float
        The mean reconstruction error of the training examples.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {"n_components": COUNT.or_none()}

    def __init__(self, n_components: int | None = None) -> None:
        self.n_components = n_components

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Find the components."""
        check_parameters(self, self._allowed)
        rows = training_inputs(self, X)
        require_room(self.n_components or 1, rows)
        most = self.n_components or max(len(rows) - 1, 1)
        # With many examples, float32 is twice as quick, and enough for large variances.
        quick = bool(self.n_components) and len(rows) > rows.shape[1]
        for dtype in dict.fromkeys([rows.dtype if quick else DOUBLE, DOUBLE]):
            self.mean_, A, total = centred(rows, dtype)
            variances, U = principal_axes(A, most)
            if variances[-1] > 1e-3 * variances[0]:
                break
        variances = np.maximum(variances, 0)
        shares = variances / (total or 1)
        enough = min(int(np.searchsorted(shares.cumsum(), VARIANCE_KEPT)) + 1, len(U))
        self.n_components_ = m = self.n_components or enough
        signs = np.sign(U[np.arange(m), np.abs(U[:m]).argmax(axis=1)])
        self.components_ = (signs[:, None] * U[:m]).astype(rows.dtype)
        self.explained_variance_ = variances[:m].astype(rows.dtype)
        self.explained_variance_ratio_ = shares[:m].astype(rows.dtype)
        self.training_error_ = max(total - float(variances[:m].sum()), 0) / A.shape[1]
        return self

"""What the three density estimates share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import DensityMixin

from nnbook.core.notices import warn


class Density(DensityMixin):
    def score_samples(self, X: ArrayLike) -> np.ndarray:
        """ln p(x) for each example."""
        raise NotImplementedError

    def density(self, X: ArrayLike) -> np.ndarray:
        """p(x) for each example, in X's own units."""
        return np.exp(self.score_samples(X))

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """The mean of ln p(x) over the examples."""
        log_p = self.score_samples(X)
        if impossible := np.isneginf(log_p).sum():
            warn(
                f"The score is −∞, since the estimate is not positive at {impossible} of "
                f"the examples. Compare such estimates by `density` instead."
            )
        return float(log_p.mean(dtype=float))

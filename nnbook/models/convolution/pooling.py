"""Subsampling: one number for each square of a map. Part squares at the rim are dropped."""

from dataclasses import dataclass

import numpy as np

from nnbook.models.convolution.layers import Fixed
from nnbook.models.convolution.squares import over_squares, to_winners


@dataclass
class AveragePooling(Fixed):
    """The mean of each square."""

    side: int = 2

    def forward(self, X: np.ndarray) -> np.ndarray:
        """Each square's sum, over the number of its cells."""
        return over_squares(np.add, X, self.side) / self.side**2

    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray:
        """Every value in a square gets an equal share of its δ."""
        shares = (delta / self.side**2).repeat(self.side, 2).repeat(self.side, 1)
        dL_dx = np.zeros(X.shape, shares.dtype)  # a leftover rim gets nothing
        dL_dx[:, : shares.shape[1], : shares.shape[2]] = shares
        return dL_dx


@dataclass
class MaxPooling(Fixed):
    """The largest value in each square."""

    side: int = 2

    def forward(self, X: np.ndarray) -> np.ndarray:
        """Each square's largest value."""
        return over_squares(np.maximum, X, self.side)

    def backward(self, X: np.ndarray, delta: np.ndarray) -> np.ndarray:
        """The largest value in a square gets all of its δ; in a tie, the first does."""
        return to_winners(X, delta, self.side)


POOLINGS = {"max": MaxPooling, "average": AveragePooling}

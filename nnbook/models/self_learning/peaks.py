"""Which peaks of a Parzen density are more than accidents of the sample."""

import numpy as np

from nnbook.core.distances import distances_to, squared_lengths
from nnbook.core.memory import in_blocks

STANDARD_ERRORS = (
    2.8  # by which a small peak must rise above the valley to a higher one
)
SHARPER = 3  # a window to this power is a narrower one, which sees small groups better


def stands_out(top: np.ndarray, valley: np.ndarray, size: int) -> bool:
    """Whether a hill of this many examples is real, given each one's window at two points."""
    N, sharp_top, sharp_valley = len(top), top**SHARPER, valley**SHARPER
    # A peak that draws many of the examples is seldom a fluke of the tails.
    needed = STANDARD_ERRORS / (1 + 2.5 * min(size / N, 0.5))
    drops = top - valley, sharp_top - sharp_valley
    if any(drop.sum() > needed * np.linalg.norm(drop) for drop in drops):
        return True
    # A handful of examples is never significant, but counts if it stands quite alone.
    alone = valley.sum() < top.sum() / 20
    tight = sharp_top.sum() > max(1.5, 10 * sharp_valley.sum())
    return bool((alone or tight) and size >= np.clip(N / 10, 2, 4))


def hills(peaks: np.ndarray, sizes: np.ndarray, X: np.ndarray) -> np.ndarray:
    """For each peak, the one that it counts as: itself, if it stands out.

    `sizes` says how many of the examples X reach each peak. The bandwidth is 1.
    """
    distances, along = distances_to(X), np.linspace(0, 1, 12)[:, None]

    def windows(Z: np.ndarray) -> np.ndarray:
        return np.exp(distances(Z) / -2)

    heights = in_blocks(lambda Z: windows(Z).sum(axis=1), peaks, len(X))
    order = np.argsort(-heights, kind="stable")
    summit, sizes = np.arange(len(peaks)), sizes.copy()
    for rank in range(len(order) - 1, 0, -1):
        k, higher = order[rank], order[:rank]
        near = higher[squared_lengths(peaks[higher] - peaks[k]).argsort()[:3]]
        paths = [windows(peaks[k] + along * (peaks[j] - peaks[k])) for j in near]
        valleys = np.array([path[path.sum(axis=1).argmin()] for path in paths])
        easiest = valleys.sum(axis=1).argmax()
        if not stands_out(paths[0][0], valleys[easiest], sizes[k]):
            summit[summit == k] = near[easiest]
            sizes[near[easiest]] += sizes[k]
    return summit

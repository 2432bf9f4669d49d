"""Chapter 3: finding classes in examples that carry no labels."""

from nnbook.models.self_learning.bandwidth import log_parzen
from nnbook.models.self_learning.centres import (
    k_means,
    name_groups,
    spread_centres,
)
from nnbook.models.self_learning.competitive import (
    CompetitiveLayer,
    competitive_epoch,
    winner,
)
from nnbook.models.self_learning.kohonen import KohonenMap, kohonen_epoch
from nnbook.models.self_learning.mean_shift import MeanShift, mean_shift_step
from nnbook.models.self_learning.mixture import GaussianMixture, e_step, m_step
from nnbook.models.self_learning.parzen import ParzenDensity
from nnbook.models.self_learning.series import SeriesDensity, learn_series

__all__ = [
    "CompetitiveLayer",
    "GaussianMixture",
    "KohonenMap",
    "MeanShift",
    "ParzenDensity",
    "SeriesDensity",
    "competitive_epoch",
    "e_step",
    "k_means",
    "kohonen_epoch",
    "learn_series",
    "log_parzen",
    "m_step",
    "mean_shift_step",
    "name_groups",
    "spread_centres",
    "winner",
]

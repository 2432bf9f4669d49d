"""Chapter 3: finding classes in examples that carry no labels."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    rules="competitive_epoch e_step kohonen_epoch learn_series log_parzen m_step "
    "mean_shift_step name_groups winner",
    densities="ParzenDensity SeriesDensity",
    mean_shift="MeanShift",
    mixture="GaussianMixture",
    competitive="CompetitiveLayer KohonenMap k_means spread_centres",
)

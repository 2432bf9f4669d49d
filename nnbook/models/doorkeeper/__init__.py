"""Chapter 11: admitting the members of a small group, and nobody else."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__, rules="best_matches identify threshold_for", estimators="Doorkeeper"
)

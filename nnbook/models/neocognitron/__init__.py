"""Chapter 9: stages of feature detectors that learn by competition, with no gradient."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    rules="LocalLayer Module Stage TopStage compete complex_cells contrast envelope "
    "interpolated pupil shunt simple_cells templates_at",
    early="Cognitron Neocognitron1980",
    estimators="Neocognitron grow",
)

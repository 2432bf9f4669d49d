"""Chapter 6: neurons that respond near a centre."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    rules="Radial neighbour_widths orthogonal_least_squares ridge_regression",
    estimators="RBFClassifier RBFRegressor",
)

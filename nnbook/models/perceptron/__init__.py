"""Chapter 2: rules by which one layer of neurons finds its own weights."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    rules="gradient_rule multiclass_epoch perceptron_epoch search_rule trace",
    estimators="Adaline Perceptron StochasticApproximation",
    margin="mistake_bound widest_margin",
)

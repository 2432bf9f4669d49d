"""Chapter 4: layers that learn by passing their errors backwards."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    rules="Batches Dense Layer gradient_error "
    "backpropagate cosine cross_entropy forward "
    "loss_and_gradients squared_error train",
    estimators="MLPClassifier MLPRegressor",
)

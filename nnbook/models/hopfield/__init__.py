"""Chapter 8: networks with feedback, which relax into a stored pattern."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    rules="add_links asynchronous_sweep centred_hebb flip hebb overlap projection "
    "storkey synchronous_sweep",
    estimators="DenseMemory Hopfield",
    water="WaterHopfield",
)

"""Chapter 1: neurons and networks whose weights are set by hand."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    rules="Neuron ThresholdNetwork detector layer_outputs truth_table_layers "
    "weighted_sum",
    separability="count_threshold_functions find_neuron",
)

"""Chapter 10: local fields, shared weights and subsampling, trained by backpropagation."""

from nnbook.models.convolution.cost import layer_costs
from nnbook.models.convolution.distortion import distort
from nnbook.models.convolution.layers import Activate, Convolution, Flatten
from nnbook.models.convolution.network import ConvNet
from nnbook.models.convolution.pooling import AveragePooling, MaxPooling

__all__ = [
    "Activate",
    "AveragePooling",
    "ConvNet",
    "Convolution",
    "Flatten",
    "MaxPooling",
    "distort",
    "layer_costs",
]

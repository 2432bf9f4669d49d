"""All that a file may refer to, by the names that it uses. Nothing else is ever built."""

from typing import Any

import numpy as np

import nnbook
from nnbook.core import activations
from nnbook.core.grey_levels import GreyLevels
from nnbook.core.scaling import Scale
from nnbook.models import convolution, neocognitron
from nnbook.models.backpropagation import Dense
from nnbook.models.higher_order.pi_sigma import PiSigma
from nnbook.models.higher_order.products import Products
from nnbook.models.neocognitron.original import Wiring
from nnbook.models.perceptron import fallbacks
from nnbook.models.perceptron.potentials import Potentials
from nnbook.models.radial_basis.layer import Radial
from nnbook.models.self_learning.mixture import Mixture


def _by_name(*things: Any) -> dict[str, Any]:
    return {thing.__name__: thing for thing in things}


MODELS = {name: getattr(nnbook, name) for name in dir(nnbook) if name[0].isupper()}
PARTS = _by_name(
    *(GreyLevels, Scale, Potentials, Mixture, Dense, Radial, Products, PiSigma, Wiring),
    *fallbacks.FALLBACKS.values(),
    *(
        neocognitron.LocalLayer,
        neocognitron.Module,
        neocognitron.Stage,
        neocognitron.TopStage,
    ),
    *(convolution.Activate, convolution.Convolution, convolution.Flatten),
    *(convolution.AveragePooling, convolution.MaxPooling),
)
FUNCTIONS = _by_name(
    activations.step, activations.sign, activations.sigmoid, activations.relu, np.tanh
)
BIT_GENERATORS = _by_name(
    np.random.MT19937,
    np.random.PCG64,
    np.random.PCG64DXSM,
    np.random.Philox,
    np.random.SFC64,
)

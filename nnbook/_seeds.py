"""One reading of `random_state`, for the models and for the data."""

from typing import Any

import numpy as np


def random_generator(random_state: Any) -> np.random.Generator:
    """The generator for a seed, None, a Generator or scikit-learn's RandomState."""
    if isinstance(random_state, np.random.RandomState):  # as NumPy does itself from 2.2
        random_state = random_state._bit_generator
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"random_state must be a whole number from 0, a NumPy generator or None, "
            f"not {random_state!r}."
        ) from error

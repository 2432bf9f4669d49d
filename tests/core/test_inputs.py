import numpy as np
import pytest

from nnbook import Perceptron
from nnbook.core.inputs import MANY_VALUES, training_inputs


@pytest.mark.filterwarnings("ignore:invalid value")  # scikit-learn adds inf to −inf
@pytest.mark.parametrize("rows", [3, MANY_VALUES // 1000 + 1])
@pytest.mark.parametrize("bad", [[np.nan], [-np.inf], [np.inf, -np.inf]])
def test_a_value_that_is_not_finite_is_found_at_any_size(rows, bad):
    X = np.full((rows, 1000), 3e38, np.float32)  # finite, though its sums are not
    assert training_inputs(Perceptron(), X).shape == X.shape
    X[:] = 0
    X[-1, -len(bad) :] = bad
    with pytest.raises(ValueError, match=r"NaN|infinity"):
        training_inputs(Perceptron(), X)

import numpy as np
import pandas as pd
import pytest

from nnbook import ConvNet, MLPRegressor, Neocognitron, Perceptron, RBFRegressor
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


GAPS = {
    "None": [1.0, 2.0, None, 1.0],
    "NaN": np.array([1, 2, np.nan, 1]),
    "NaN among text": ["a", "b", np.nan, "a"],
    "pandas' NA": pd.Series([1, 2, None, 1], dtype="Int64"),
    "a column": [[1.0], [2.0], [None], [1.0]],
}


@pytest.mark.parametrize("kind", [Perceptron, MLPRegressor, RBFRegressor])
@pytest.mark.parametrize("gap", GAPS)
def test_a_gap_among_the_targets_is_named_with_its_row(kind, gap):
    with pytest.raises(ValueError, match=r"y has no \w+ \(None or NaN\) in row 2"):
        kind().fit(np.eye(4), GAPS[gap])


@pytest.mark.parametrize(
    ("kind", "y", "message"),
    [
        (MLPRegressor, list("abab"), "predicts numbers.*use a classifier"),
        (RBFRegressor, np.array([1, 2, np.inf, 1], object), "y contains infinity"),
        (Perceptron, np.array(["a", 1, "a", 1], object), "mixes text"),
    ],
)
def test_other_wrong_targets_are_named(kind, y, message):
    with pytest.raises(ValueError, match=message):
        kind().fit(np.eye(4), y)


def test_numbers_that_pandas_holds_as_objects_are_labels():
    y = pd.Series([3, 5, None, 3], dtype=object).dropna()
    assert Perceptron().fit(np.eye(3), y).predict(np.eye(3)).tolist() == [3, 5, 3]


@pytest.mark.parametrize(
    ("shape", "advice"),
    [
        ((50, 784), r"X\.reshape\(-1, 28, 28\)\.$"),
        ((50, 644), r"X\.reshape\(-1, height, width\)\.$"),
        ((28, 28), r"pass \[image\]"),
        ((9, 28, 28, 3), r"mean\(axis=3\)"),
        ((9, 1, 28, 28), r"mean\(axis=1\)"),
    ],
)
def test_advice_on_a_shape_fits_the_shape(shape, advice):
    with pytest.raises(ValueError, match=advice):
        Neocognitron().fit(np.zeros(shape), np.arange(shape[0]) % 2)


def test_a_trained_model_advises_its_own_shape():
    model = ConvNet(max_epochs=1).fit(np.eye(12).reshape(12, 3, 4), np.arange(12) % 2)
    with pytest.raises(ValueError, match=r"X\.reshape\(-1, 3, 4\)\.$"):
        model.features(np.eye(12))
    with pytest.raises(ValueError, match=r"For a single image, pass \[image\]\.$"):
        model.features(np.zeros((3, 4)))

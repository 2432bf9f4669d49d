"""`partial_fit`, class weights, `set_output`, and a trained network as a reader's own."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import is_classifier
from sklearn.metrics import balanced_accuracy_score

import nnbook
from nnbook import data, load, save
from nnbook.core.incremental import Incremental
from nnbook.models.backpropagation import forward, gradient_error, squared_error
from nnbook.models.convolution import distort
from tests.storage.test_storage import FORMAT_1, released_files
from tests.test_contract import (
    ALL,
    FOR_IMAGES,
    FOR_MEMORIES,
    FOR_TABLES,
    LETTERS,
    SPECIES,
    X,
    Y,
    each,
    examples,
    fresh,
    output,
)

DIGITS, VALUES = data.load_mnist("train", 2600)
TEST = DIGITS[2000:], VALUES[2000:]
ORDER = np.random.default_rng(0).permutation(150)
GO_ON = [m for m in ALL if hasattr(m, "partial_fit") and m not in FOR_MEMORIES]
READERS = [
    nnbook.Perceptron(max_epochs=5),
    nnbook.Adaline(max_epochs=5),
    nnbook.MLPClassifier(max_epochs=10),
    nnbook.PiSigmaClassifier(max_epochs=5),
    nnbook.RBFClassifier(30, training="tuning", max_epochs=5),
    nnbook.ConvNet((6, 16), 32, max_epochs=8),
    nnbook.Neocognitron(),
]


def stream(model, X, y, size, classes=None):
    for start in range(0, len(X), size):
        model.partial_fit(X[start : start + size], y[start : start + size], classes)
    return model


def test_which_models_cannot_go_on():
    assert {type(m).__name__ for m in ALL if not hasattr(m, "partial_fit")} == {
        *("AutoassociativeMemory", "Eigenfaces", "GaussianMixture", "InvariantHONN"),
        *("MeanShift", "MomentFeatures", "ParzenDensity"),
        *("RBFClassifier", "RBFRegressor"),  # by least squares
    }


@each(READERS)
def test_more_examples_add_to_what_was_learned(model):
    model = fresh(model).fit(DIGITS[:400], VALUES[:400])
    before = model.score(*TEST)
    assert (
        stream(model, DIGITS[400:440], VALUES[400:440], 1).score(*TEST) > before - 0.03
    )
    assert stream(model, DIGITS[440:2000], VALUES[440:2000], 100).score(*TEST) > before


@pytest.mark.parametrize("size", [1, 64, 700])
@each(READERS[:3])
def test_a_stream_of_any_batch_size_does_as_well_as_one_epoch(model, size):
    rows, test = DIGITS[:2000].reshape(2000, -1), (TEST[0].reshape(600, -1), TEST[1])
    once = fresh(model).set_params(max_epochs=1).fit(rows, VALUES[:2000])
    streamed = stream(fresh(model), rows, VALUES[:2000], size, range(10))
    assert streamed.score(*test) > once.score(*test) - 0.04


@each(
    [
        nnbook.KohonenMap((4, 4)),
        nnbook.HebbianPCA(),
        nnbook.Autoencoder(),
        nnbook.MLPRegressor(),
    ]
)
def test_repeated_calls_come_close_to_a_fit(model):
    streamed = fresh(model)
    for _ in range(60):
        stream(streamed, X[ORDER], Y[ORDER], 25)
    best = fresh(model).fit(X, Y).score(X, Y)
    assert streamed.score(X, Y) > best - 0.2 * abs(best)


@each(GO_ON)
@pytest.mark.parametrize("start", ["fit", "partial_fit"])
def test_a_saved_model_goes_on_exactly_as_the_original_does(model, start, tmp_path):
    inputs, labels = examples(model)
    model = getattr(fresh(model), start)(inputs[::2], labels[::2])
    model.partial_fit(inputs[::4], labels[::4])
    save(model, tmp_path / "model")
    before, loaded = output(model, inputs), load(tmp_path / "model")
    for twin in (model, loaded):
        twin.partial_fit(inputs[1::2], labels[1::2][::-1])
    assert np.array_equal(output(loaded, inputs), output(model, inputs))
    assert not np.array_equal(output(model, inputs), before)


@pytest.mark.parametrize(
    "path",
    [
        p
        for p in released_files()
        if isinstance(m := load(p), Incremental) and hasattr(m, "partial_fit")
    ],
    ids=lambda path: path.stem,
)
def test_a_model_of_format_1_goes_on(path):
    model = load(path)
    with np.load(FORMAT_1 / "answers.npz") as kept:
        inputs = kept[f"{path.stem} inputs"]
    if hasattr(model, "feature_names_in_"):
        inputs = pd.DataFrame(inputs, columns=list("abcd"))
    labels = model.predict(inputs) if hasattr(model, "predict") else None
    assert np.isfinite(output(model.partial_fit(inputs, labels), inputs)).all()


@each([nnbook.Perceptron(fallback="last"), nnbook.Adaline(0.01, decay=0)])
def test_two_halves_make_one_epoch_of_the_plain_rule(model):
    model = fresh(model).set_params(max_epochs=1, shuffle=False, rescale=False)
    halves = stream(fresh(model), X[ORDER], Y[ORDER], 75)
    np.testing.assert_allclose(halves.weights_, model.fit(X[ORDER], Y[ORDER]).weights_)


def test_a_series_learned_in_parts_is_the_series_of_the_whole():
    rows = np.random.default_rng(0).random((2000, 1)) ** 2
    rows[:2, 0] = 0, 1  # so that both have the same box
    whole, parts = (
        nnbook.SeriesDensity().fit(rows),
        nnbook.SeriesDensity().fit(rows[:500]),
    )
    np.testing.assert_allclose(
        parts.partial_fit(rows[500:]).coefficients_, whole.coefficients_
    )


def test_a_column_that_was_constant_is_learned_once_it_varies():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(3000, 2))
    rows[:600, 1] = 0
    model = nnbook.MLPRegressor(random_state=0).partial_fit(
        rows[:600], rows[:600].sum(1)
    )
    assert (
        stream(model, rows[600:], rows[600:].sum(1), 16).score(rows, rows.sum(1)) > 0.9
    )


def test_the_first_departure_of_a_constant_column_does_not_fix_its_unit():
    rows = np.random.default_rng(0).normal(size=(3000, 2))
    rows[:1001, 1], y = np.r_[np.zeros(1000), 0.001], rows[:, 0] > 0
    model = nnbook.Perceptron(random_state=0).fit(rows[:1000], y[:1000])
    assert stream(model, rows[1000:], y[1000:], 1).score(rows, y) > 0.97


def test_a_target_that_was_constant_finds_its_scale():
    rows = np.random.default_rng(0).normal(size=(3000, 2))
    model = nnbook.MLPRegressor(random_state=0).partial_fit(rows[:600], np.zeros(600))
    targets = 1e4 * rows.sum(axis=1)
    assert stream(model, rows, targets, 16).score(rows, targets) > 0.9


@each([nnbook.SeriesDensity(), nnbook.RBFRegressor(training="gradient")])
def test_ordered_examples_are_covered_at_first_and_later_refused(model):
    x = np.linspace(0, 100, 6000)[:, None]
    few = stream(fresh(model), x[::100], x[::100, 0], 1)
    assert few._count_strays(x[::100]) == 0
    with pytest.raises(ValueError, match="Shuffle"):
        stream(fresh(model), x, x[:, 0], 600)


@each([nnbook.MLPClassifier(optimizer="sgd", anneal=False), nnbook.Adaline()])
def test_a_call_that_diverges_raises_and_leaves_the_model_as_it_was(model):
    model = fresh(model).fit(X, Y)
    before = output(model, X)
    with pytest.raises(FloatingPointError, match="diverged"):
        model.set_params(learning_rate=1e3).partial_fit(X, Y[::-1])
    assert np.array_equal(output(model, X), before)


def test_a_stream_counts_repeated_rows_and_remembers_its_grey_levels():
    bits, y = data.make_logic("and")
    model = stream(nnbook.Adaline(), np.tile(bits, (9, 1)), np.tile(y, 9), 2, [0, 1])
    assert model._class_counts.tolist() == [27, 9]
    model = stream(nnbook.MLPClassifier(), 255 * DIGITS[:400], VALUES[:400], 150)
    with pytest.raises(ValueError, match="range of grey levels"):
        model.predict(TEST[0])


def test_weights_may_name_a_class_that_is_absent_or_silence_one_that_is_present():
    model = nnbook.Adaline(class_weight={0: 0, 1: 2, 2: 3})
    assert model.fit(X[50:], Y[50:]).score(X[50:], Y[50:]) > 0.9
    assert 0 not in stream(fresh(model), X, Y, 10, [0, 1, 2]).predict(X[50:])


def test_bytes_are_distorted_as_their_values_are():
    pixels = np.uint8(255 * DIGITS[:3])
    moved = (distort(X, 1, np.random.default_rng(0)) for X in (pixels, 1.0 * pixels))
    np.testing.assert_allclose(*moved, atol=1e-3)


@each(list(filter(is_classifier, GO_ON)))
def test_a_refused_call_names_its_cause_and_changes_nothing(model):
    inputs, labels = examples(model)
    model = fresh(model).fit(inputs, labels)
    before = output(model, inputs)
    with pytest.raises(ValueError, match="'dog', which is not among"):
        model.partial_fit(inputs[:2], ["dog", "dog"])
    with pytest.raises(ValueError, match="NaN"):
        model.partial_fit(inputs * np.nan, labels)
    assert np.array_equal(output(model, inputs), before)


def test_sorted_examples_need_their_classes_named_and_fit_forgets_a_stream():
    model = nnbook.MLPClassifier(random_state=0)
    with pytest.raises(ValueError, match="`classes`"):
        model.partial_fit(X[:50], SPECIES[:50])
    table = pd.DataFrame(X, columns=list("abcd"))
    stream(model, table, SPECIES, 50, np.unique(SPECIES))
    assert (model.n_epochs_, [*model.feature_names_in_]) == (3, list("abcd"))
    assert np.array_equal(output(model.fit(X, Y), X), output(fresh(model).fit(X, Y), X))
    assert len(pickle.dumps(model)) == len(pickle.dumps(fresh(model).fit(X, Y)))


@each([m for m in FOR_TABLES if "class_weight" in m.get_params()])
def test_balanced_weights_find_a_rare_class(model):
    rng = np.random.default_rng(0)
    y = rng.random(3000) < 0.06
    rows = rng.normal(size=(3000, 3)) + y[:, None]

    def score(class_weight):
        fitted = (
            fresh(model)
            .set_params(class_weight=class_weight)
            .fit(rows[:1000], y[:1000])
        )
        return balanced_accuracy_score(y[1000:], fitted.predict(rows[1000:]))

    assert score("balanced") > max(
        score(None) + 0.05, 0.72
    )  # the best possible is 0.81
    with pytest.raises(ValueError, match="class_weight names 'yes'"):
        score({"yes": 2})


@each([m for m in FOR_TABLES + FOR_IMAGES if hasattr(m, "transform")])
def test_a_transformer_can_give_named_columns_and_still_works(model):
    inputs, labels = examples(model)
    plain = fresh(model).fit(inputs, labels)
    named = copy.deepcopy(plain).set_output(transform="pandas")
    table = named.transform(inputs)
    assert table.columns.tolist() == named.get_feature_names_out().tolist()
    assert np.array_equal(table, plain.transform(inputs))
    for method in {"reconstruct", "recall", "predict", "score"} & {*dir(model)}:
        assert np.array_equal(
            getattr(named, method)(inputs), getattr(plain, method)(inputs)
        )


@each([m for m in ALL if hasattr(m, "prepare") and is_classifier(m)])
def test_the_layers_give_the_models_answers_on_prepared_inputs(model):
    inputs, labels = examples(model)
    model = fresh(model).fit(255 * inputs, labels)
    outputs = forward(model.layers_, model.prepare(255 * inputs))[-1]
    assert np.array_equal(
        model.classes_[outputs.argmax(axis=1)], model.predict(255 * inputs)
    )


def test_the_gradient_check_passes_a_right_layer_and_fails_a_wrong_one():
    model = nnbook.MLPRegressor(3, "tanh", max_epochs=1, random_state=0).fit(X, 50 * Y)
    batch, W = (
        (model.prepare(X), model.prepare_targets(50 * Y)),
        model.layers_[0].W.copy(),
    )
    assert gradient_error(model.layers_, squared_error, *batch) < 1e-7
    assert np.array_equal(model.layers_[0].W, W)
    model.layers_[1].backward = lambda X, delta: -delta @ model.layers_[1].W
    assert gradient_error(model.layers_, squared_error, *batch) > 0.1


def tinted(count, channels):
    """Digits whose class is only in which channel holds the ink."""
    y = np.arange(count) % channels
    return DIGITS[:count, ..., None] * np.eye(channels, dtype=np.float32)[
        y, None, None
    ], y


@pytest.mark.parametrize("channels", [2, 3, 5])
def test_a_convnet_reads_channels_in_any_units(channels):
    images, y = tinted(200, channels)
    images = images * np.float32(3) ** np.arange(channels, dtype=np.float32)
    model = nnbook.ConvNet(
        4, 8, distortion=1, mirror=True, max_pixels=200, max_epochs=15
    )
    assert fresh(model).fit(images[:150], y[:150]).score(images[150:], y[150:]) > 0.9


def test_one_channel_is_grey_and_misplaced_channels_are_named():
    model, (images, names) = nnbook.ConvNet(4, 8, distortion=1, max_epochs=2), LETTERS
    grey, single = (
        output(fresh(model).fit(X, names), X) for X in (images, images[..., None])
    )
    assert np.array_equal(grey, single)
    colour, y = tinted(12, 3)
    with pytest.raises(ValueError, match="channels first"):
        model.fit(np.moveaxis(colour, 3, 1), y)
    with pytest.raises(ValueError, match="single image"):
        model.fit(colour, y).predict(colour[0])

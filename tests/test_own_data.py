"""Data as readers bring it: in any units or polarity, with text, and ten times as much."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.base import is_classifier
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import scale

import nnbook
from nnbook import data
from tests.test_contract import (
    CLASSIFIERS,
    FOR_IMAGES,
    FOR_MEMORIES,
    FOR_TABLES,
    MODELS,
    SPECIES,
    X,
    Y,
    each,
    fresh,
    output,
)

DIGITS, VALUES = data.load_mnist("test", 2000)
READ_INK = [
    nnbook.InvariantHONN(),
    make_pipeline(nnbook.MomentFeatures(), nnbook.MLPClassifier(random_state=0)),
    nnbook.Neocognitron(random_state=0),
]


def held_out_score(model, X, y):
    train, test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
    return fresh(model).fit(train, y_train).score(test, y_test)


@each(CLASSIFIERS)
@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
def test_unscaled_columns_do_as_well_as_standardised_ones(model, load):
    table, y = load(return_X_y=True)
    raw = held_out_score(model, table, y)
    assert raw > 0.85
    assert raw == pytest.approx(held_out_score(model, scale(table), y), abs=0.025)


@each(list(filter(is_classifier, FOR_IMAGES)))
def test_bytes_do_as_well_as_fractions(model):
    images, y = DIGITS[:400], VALUES[:400]
    model = (
        fresh(model).set_params(max_epochs=5) if hasattr(model, "max_epochs") else model
    )
    assert held_out_score(
        model, (255 * images).round().astype(np.uint8), y
    ) == pytest.approx(held_out_score(model, images, y), abs=0.03)


@each(READ_INK)
def test_scans_do_as_well_as_light_on_dark(model, outside_data):
    scans, letters = data.load_images(outside_data / "omniglot" / "Latin", (40, 40))
    as_scanned = held_out_score(model, scans, letters)
    assert as_scanned > 0.35  # of 26 letters
    assert as_scanned == pytest.approx(
        held_out_score(model, 1 - scans, letters), abs=0.03
    )


@each(FOR_TABLES)
def test_a_text_column_is_named(model):
    table = pd.DataFrame(X, columns=list("abcd")).assign(colour="blue")
    with pytest.raises(ValueError, match="column 'colour' holds 'blue'"):
        fresh(model).fit(table, Y)


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (pd.Categorical(SPECIES), "'e' holds 'setosa'"),
        (["1.5"] * 149 + ["1,5"], "'e' holds '1,5'"),
        (pd.date_range("2020", periods=150), "'e' holds Timestamp"),
        ([1.0] * 149 + [None], "'e' has missing values"),
        (pd.array([1] * 149 + [None], "Int64"), "'e' has missing values"),
    ],
)
def test_other_awkward_columns_are_named_in_training_and_in_use(column, message):
    table = pd.DataFrame(X, columns=list("abcd"))
    trained = nnbook.Adaline().fit(table.assign(e=1), Y)
    for attempt in (trained.predict, lambda X: nnbook.Adaline().fit(X, Y)):
        with pytest.raises(ValueError, match=message):
            attempt(table.assign(e=column))


def test_text_in_a_list_and_a_missing_label_are_named():
    with pytest.raises(ValueError, match="column 1 holds 'red'"):
        nnbook.Adaline().fit([[1, "red"], [2, "blue"]], [0, 1])
    with pytest.raises(ValueError, match=r"no label .* row 2"):
        nnbook.Adaline().fit(X[:3], pd.Series(["a", "b", None]))


def peak_bytes(function, *arguments):
    tracemalloc.start()
    try:
        function(*arguments)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@each([*MODELS, nnbook.InvariantHONN(order=2)])
def test_ten_times_the_examples_need_only_a_few_copies_of_them_to_answer(model):
    images = data.shrink(np.pad(DIGITS, [(0, 0), (2, 2), (2, 2)]), 2)
    if isinstance(model, nnbook.SeriesDensity):
        images = images[:, 6:9, 6:9].copy()
    images = np.float32(images > 0.5) if model in FOR_MEMORIES else images
    lesson = 10 if model in FOR_MEMORIES else 100
    model = fresh(model)
    if hasattr(model, "max_epochs"):
        model.set_params(max_epochs=1)
    output(model.fit(images[:lesson], VALUES[:lesson]), images[:5])  # this compiles
    many = np.tile(images, (2, 1, 1))
    few_bytes, many_bytes = (peak_bytes(output, model, X) for X in (many[:400], many))
    assert many_bytes - few_bytes < 6 * many.nbytes + 10e6


@pytest.mark.parametrize("model", [nnbook.MLPClassifier(), nnbook.ConvNet()], ids=repr)
def test_a_list_of_images_of_mixed_sizes_is_explained(model):
    with pytest.raises(ValueError, match=r"Example 1 has shape \(9, 28\)"):
        model.fit([DIGITS[0], DIGITS[1, :9]], [0, 1])


@each([nnbook.ConvNet(max_epochs=6), nnbook.Neocognitron()])
def test_a_large_picture_keeps_its_fine_texture(model):
    rng, y = np.random.default_rng(0), np.arange(70) % 2
    stripes = np.sin(2.7 * np.arange(90) + rng.uniform(0, 7, (70, 1, 1))) * np.ones(
        (90, 1)
    )
    X = np.where(y[:, None, None], stripes, stripes.mT) + rng.normal(
        0, 0.4, stripes.shape
    )
    X = X.astype(np.float32)
    assert fresh(model).fit(X[:50], y[:50]).score(X[50:], y[50:]) > 0.9

"""The promises of the API reference, kept by every public model."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, clone, is_classifier, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import parametrize_with_checks

import nnbook
from nnbook import data
from nnbook.core.training import Learner
from nnbook.models.hopfield.estimators import RelaxingMemory

PUBLIC = [getattr(nnbook, name) for name in nnbook.__all__]
MODELS = [c() for c in PUBLIC if isinstance(c, type) and issubclass(c, BaseEstimator)]
# Settings that take a different path through the code than the defaults do.
VARIANTS = [
    nnbook.Perceptron(fallback="pocket"),
    nnbook.StochasticApproximation(features="potentials"),
    nnbook.StochasticApproximation(method="search", decay=1),
    nnbook.RBFClassifier(centers="orthogonal"),
    nnbook.RBFClassifier(training="tuning", max_epochs=5),
    nnbook.InvariantHONN(order=2),
    nnbook.MomentFeatures("hu"),
    nnbook.Neocognitron(3),
    nnbook.ConvNet(pooling="average", distortion=1, mirror=True, max_epochs=5),
]
ALL = MODELS + VARIANTS
# scikit-learn's checks, and ours about tables, cannot apply to models that take only images,
# or only binary patterns.
FOR_IMAGES = [model for model in ALL if not get_tags(model).input_tags.two_d_array]
FOR_MEMORIES = [model for model in ALL if isinstance(model, RelaxingMemory)]
FOR_TABLES = [model for model in ALL if model not in FOR_IMAGES + FOR_MEMORIES]
CLASSIFIERS = list(filter(is_classifier, FOR_TABLES))
LEARNERS = [model for model in FOR_TABLES + FOR_IMAGES if isinstance(model, Learner)]

X, SPECIES = data.load_iris()
Y = np.unique(SPECIES, return_inverse=True)[1]


LETTERS = data.random_views(
    *data.make_letters("LOT", 20), 4, (0.9, 1.1), 1, random_state=0
)


def examples(model):
    if model in FOR_MEMORIES:
        return np.float32(LETTERS[0] > 0.5), LETTERS[1]
    return LETTERS if model in FOR_IMAGES else (X, Y)


def each(models):
    return pytest.mark.parametrize("model", models, ids=repr)


def fresh(model):
    model = clone(model)
    return (
        model.set_params(random_state=0)
        if "random_state" in model.get_params()
        else model
    )


def output(model, X):
    """The most detailed numbers that the model gives."""
    names = [
        "decision_function",
        "predict_proba",
        "transform",
        "score_samples",
        "predict",
        "recall",
    ]
    return next(getattr(model, name) for name in names if hasattr(model, name))(X)


def test_the_models_are_found():
    assert {"Perceptron", "Adaline"} <= {type(model).__name__ for model in MODELS}


@parametrize_with_checks(FOR_TABLES)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@each(FOR_TABLES)
def test_any_container_gives_the_same_model(model):
    whole = (10 * X).round()
    expected = output(fresh(model).fit(whole, Y), whole)
    table = pd.DataFrame(whole, columns=list("abcd"))
    for form in (whole.tolist(), np.asfortranarray(whole), whole.astype(int), table):
        np.testing.assert_allclose(
            output(fresh(model).fit(form, Y), form), expected, atol=1e-9
        )


@each(ALL)
def test_inputs_are_not_changed(model):
    X, Y = examples(model)
    inputs, labels = X.copy(), Y.copy()
    output(fresh(model).fit(inputs, labels), inputs)
    assert np.array_equal(inputs, X)
    assert np.array_equal(labels, Y)


@each(ALL)
def test_float32_stays_float32(model):
    X, Y = examples(model)
    single = X.astype(np.float32)
    assert output(fresh(model).fit(single, Y), single).dtype in (np.float32, int)


@each(ALL)
def test_randomness_comes_only_from_random_state(model):
    X, Y = examples(model)
    before = np.random.get_state()[1].copy()  # noqa: NPY002
    first, second = (output(fresh(model).fit(X, Y), X) for _ in range(2))
    assert np.array_equal(first, second)
    assert np.array_equal(np.random.get_state()[1], before)  # noqa: NPY002


@each(ALL)
def test_nan_is_named(model):
    X, Y = examples(model)
    spoiled = X.copy()
    spoiled[3, 1] = np.nan
    with pytest.raises(ValueError, match=r"(?i)\bnan"):
        fresh(model).fit(spoiled, Y)


@each(ALL)
def test_every_bad_parameter_is_named(model):
    X, Y = examples(model)
    for name in model.get_params():
        for bad in ("nonsense", -1.5, np.nan):
            with pytest.raises(ValueError, match=name):
                clone(model).set_params(**{name: bad}).fit(X, Y)


@each(FOR_TABLES)
def test_images_of_another_shape_are_refused(model):
    images = np.random.default_rng(0).random((150, 2, 3))
    fitted = fresh(model).fit(images, Y)
    assert len(output(fitted, images)) == 150
    with pytest.raises(ValueError, match=r"\(3, 2\).*\(2, 3\)"):
        output(fitted, images.transpose(0, 2, 1))


@each(CLASSIFIERS)
def test_labels_of_any_kind_give_the_same_model(model):
    virginica = SPECIES == "virginica"
    expected = output(fresh(model).fit(X, virginica), X)
    for no, yes in [(0, 1), (-1, 1), ("other", "virginica"), (0.0, 1.0)]:
        fitted = fresh(model).fit(X, np.where(virginica, yes, no))
        assert np.array_equal(output(fitted, X), expected)
        assert set(fitted.predict(X)) == {no, yes}


@each([model for model in FOR_TABLES if is_classifier(model) or is_regressor(model)])
def test_defaults_ignore_units_and_constant_columns(model):
    awkward = np.c_[X * [1e4, 1, 1e-4, 7] + [1e6, 0, 0, -50], np.full(150, 3.3)]
    plain = fresh(model).fit(X, Y).score(X, Y)
    assert plain > 0.8
    assert fresh(model).fit(awkward, Y).score(awkward, Y) == pytest.approx(
        plain, abs=0.03
    )


@each(CLASSIFIERS)
def test_defaults_read_bytes_and_flattened_images(model):
    images, values = data.load_mnist("test", 2000)
    pixels = (255 * images).round().astype(np.uint8)
    model = fresh(model)
    if "max_epochs" in model.get_params():
        model.set_params(max_epochs=5 if hasattr(model, "order") else 10)

    def accuracy(form, start):
        lesson, rest = slice(start, start + 400), slice(1200, None)
        return model.fit(form[lesson], values[lesson]).score(form[rest], values[rest])

    unit, raw, flat = (
        np.mean([accuracy(form, start) for start in (0, 400, 800)])
        for form in (images, pixels, pixels.reshape(2000, -1))
    )
    assert unit > 0.65
    assert raw == pytest.approx(unit, abs=0.02)
    assert flat > unit - 0.03  # as a table, each pixel has a unit of its own


@each(LEARNERS)
def test_steps_is_fit_one_epoch_at_a_time(model):
    X, Y = examples(model)
    stepped = fresh(model)
    epochs = sum(1 for _ in stepped.steps(X, Y))
    assert np.array_equal(output(stepped, X), output(fresh(model).fit(X, Y), X))
    assert stepped.history_
    for series in stepped.history_.values():
        assert len(series) == epochs == stepped.n_epochs_
        assert all(map(np.isscalar, series))


@each(LEARNERS)
def test_an_interrupted_fit_leaves_a_usable_model(model):
    X, Y = examples(model)
    model = fresh(model)
    training = model.steps(X, Y)
    expected = output(next(training), X)
    with pytest.raises(KeyboardInterrupt):
        training.throw(KeyboardInterrupt)
    assert np.array_equal(output(model, X), expected)
    assert np.isfinite(expected).all()


@each(LEARNERS)
def test_a_failed_refit_does_not_leave_a_mixture_of_two_models(model):
    X, Y = examples(model)
    model = fresh(model).fit(X, Y)
    with pytest.raises(ValueError, match="NaN"):
        model.fit(X[:, :2] * np.nan, Y)
    with pytest.raises(NotFittedError):
        output(model, X)


# A ConvNet has no idea of ink. Its own tests show that it learns either polarity.
@each([model for model in FOR_IMAGES if not isinstance(model, nnbook.ConvNet)])
def test_image_models_take_any_form_of_the_same_pictures(model):
    images, names = LETTERS
    pixels = (255 * images).round().astype(np.uint8)
    expected = output(fresh(model).fit(pixels / 255, names), pixels / 255)
    for form in (pixels, pixels.tolist(), 255 - pixels, 200 - pixels / 2):
        fitted = pickle.loads(pickle.dumps(fresh(model).fit(form, names)))
        np.testing.assert_allclose(output(fitted, form), expected, atol=1e-4)
    assert np.isfinite(output(fitted, np.ones((1, 20, 20)))).all()


@each(FOR_IMAGES)
def test_image_models_refuse_tables_and_use_before_training(model):
    with pytest.raises(ValueError, match="stack of grey images"):
        fresh(model).fit(X, Y)
    with pytest.raises(NotFittedError):
        output(fresh(model), LETTERS[0])

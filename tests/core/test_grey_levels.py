"""Pictures in another range are refused, and every fair picture is still answered."""

import numpy as np
import pytest

import nnbook
from nnbook import data
from tests.test_contract import FOR_TABLES, MODELS, each, fresh, output

DIGITS, VALUES = data.load_mnist("test", 160)
SMALL = data.shrink(DIGITS, 4)
FACES = data.shrink(data.load_faces()[0][:60], 4)
RNG = np.random.default_rng(0)


def trained(model, X):
    model = fresh(model)
    if hasattr(model, "max_epochs"):
        model.set_params(max_epochs=2)
    return model.fit(X, np.arange(len(X)) % 3)


@each([model for model in MODELS if model in FOR_TABLES] + [nnbook.ConvNet()])
def test_every_model_that_reads_grey_levels_refuses_another_range(model):
    for taught, shown in [(255 * SMALL, SMALL), (SMALL, 255 * SMALL)]:
        with pytest.raises(ValueError, match="same range of grey levels"):
            output(trained(model, taught), shown)


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("images", [DIGITS, FACES], ids=["digits", "faces"])
@pytest.mark.parametrize(
    ("taught", "shown"),
    [(255, 1), (1, 255), (65_535, 255), (255, 65_535), (1, 16), (16, 1)],
)
def test_any_two_usual_ranges_are_told_apart_by_one_picture(
    taught, shown, images, flat
):
    X = images.reshape(len(images), -1) if flat else images
    model = trained(nnbook.Adaline(), taught * X)
    for picture in X[:20]:
        with pytest.raises(ValueError, match="same range"):
            model.predict([np.round(shown * picture, 0 if shown > 1 else 3)])


def test_binary_and_centred_pictures_are_other_ranges_too():
    with pytest.raises(ValueError, match="from 0 to 1"):
        trained(nnbook.Adaline(), 255 * DIGITS).predict(DIGITS > 0.5)
    with pytest.raises(ValueError, match="from -1 to 1"):
        trained(nnbook.Adaline(), DIGITS).predict(2 * DIGITS - 1)


FAIR = {
    "blank": lambda X: 0 * X,
    "white": np.ones_like,
    "dim": lambda X: 0.03 * X,
    "overexposed": lambda X: 3 * X,
    "noisy": lambda X: X + RNG.normal(0, 1, X.shape),
    "noise alone": lambda X: RNG.normal(0, 0.2, X.shape),
    "sensor noise": lambda X: RNG.normal(0, 0.002, X.shape),
    "one hot pixel": lambda X: X + 500 * np.eye(1, X[0].size, 40).reshape(X[0].shape),
    "inverted": lambda X: 1 - X,
}


@pytest.mark.parametrize("white", [1, 255])
@pytest.mark.parametrize("change", FAIR)
def test_fair_pictures_are_answered_alone_or_together(change, white):
    for images in (DIGITS, FACES):
        model, X = (
            trained(nnbook.Adaline(), white * images),
            white * FAIR[change](images),
        )
        alone = [model.predict([picture])[0] for picture in X[:20]]
        assert model.predict(X)[:20].tolist() == alone


def test_rows_of_a_wide_skewed_table_are_never_taken_for_another_range():
    X = RNG.lognormal(0, 1.5, (1100, 30)) * 10.0 ** RNG.integers(-2, 3, 30)
    model = trained(nnbook.Adaline(), X[:100])
    assert [model.predict([row])[0] for row in X] == model.predict(X).tolist()


def test_no_training_row_is_refused_and_an_outlier_can_be_scored():
    X = RNG.poisson(30, (2000, 24)).astype(float)
    X[7], X[1234] = RNG.poisson(0.2, 24), 40 * X[1234]
    model = nnbook.Eigenfaces(2).fit(X)
    assert model.transform(X[[7]]).shape == model.transform(X[[1234]]).shape
    usual = RNG.uniform(0.5, 1, (100, 20))
    density = nnbook.ParzenDensity().fit(usual)
    assert density.score(20 * usual[:1]) < density.score(usual)


@pytest.mark.parametrize("images", [DIGITS, FACES], ids=["digits", "faces"])
def test_centred_pictures_are_told_from_plain_and_from_noisy_ones(images):
    centred, standard = 2 * images - 1, (images - images.mean()) / images.std()
    for taught, shown in [(images, centred), (centred, images), (standard, images)]:
        with pytest.raises(ValueError, match="same range"):
            trained(nnbook.Adaline(), taught).predict(shown)
    noisy = images + RNG.normal(0, 0.3, images.shape)
    for taught, shown in [
        (noisy, images),
        (centred, 0.3 * centred),
        (centred, 0 * images),
    ]:
        assert len(trained(nnbook.Adaline(), taught).predict(shown)) == len(shown)


def test_sparse_pictures_and_mixed_batches_are_judged_too():
    dots = np.eye(64).reshape(64, 8, 8)
    for taught, shown in [
        (dots, 255 * dots),
        (255 * dots, dots),
        (255 * FACES, np.r_[255 * FACES[:1], FACES]),
    ]:
        with pytest.raises(ValueError, match="same range"):
            trained(nnbook.Adaline(), taught).predict(shown)


def test_a_narrow_table_may_be_extrapolated():
    x = np.linspace(0, 1, 30)[:, None]
    model = nnbook.MLPRegressor((), max_epochs=500, random_state=0).fit(x, 2 * x[:, 0])
    assert model.predict([[255]]) == pytest.approx(510, rel=0.02)

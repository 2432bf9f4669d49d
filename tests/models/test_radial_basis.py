import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.interpolate import RBFInterpolator
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict

from nnbook import RBFClassifier, RBFRegressor, data
from nnbook.models.backpropagation import Dense
from nnbook.models.radial_basis import Radial, orthogonal_least_squares
from nnbook.models.radial_basis.least_squares import Places, ridge_fits
from nnbook.models.radial_basis.rules import ridge_regression, solve_positive
from tests.models.gradients import check_gradients

SEEDS = st.integers(0, 10_000)
WAYS = [
    {},
    {"normalize": True},
    {"centers": "orthogonal"},
    {"centers": "random"},
    {"training": "gradient"},
    {"training": "tuning"},
]
each_way = pytest.mark.parametrize("way", WAYS, ids=str)


@pytest.mark.parametrize("normalise", [False, True])
@given(seed=SEEDS)
def test_gradients_match_finite_differences(normalise, seed):
    rng = np.random.default_rng(seed)
    hidden = Radial(rng.normal(size=(4, 2)), rng.normal(0, 0.3, 4), normalise)
    check_gradients(
        [hidden, Dense(rng.normal(size=(3, 4)), np.zeros(3), "linear")], rng
    )


def test_ridge_and_leave_one_out_equal_scikit_learns():
    Phi, Y = np.split(np.random.default_rng(0).normal(size=(30, 8)), [6], axis=1)
    batches = [(Phi[:11], Y[:11]), (Phi[11:], Y[11:])]
    np.testing.assert_allclose(
        ridge_regression(batches, 0.5),
        Ridge(0.5, fit_intercept=False).fit(Phi, Y).coef_,
    )
    theirs = RidgeCV([0.1, 10], fit_intercept=False, store_cv_results=True).fit(Phi, Y)
    ours = [misfit / (1 - h) ** 2 for misfit, h in ridge_fits(Phi, Y, [0.1, 10])]
    np.testing.assert_allclose(ours, theirs.cv_results_.sum(axis=1).T)


def test_the_errors_of_replicates_equal_refitting_without_each_example_and_place():
    rng = np.random.default_rng(0)
    place = np.repeat(np.arange(60), rng.integers(1, 4, 60))
    X, Y = rng.normal(size=(60, 2))[place], rng.normal(size=(len(place), 1))
    layer = Radial(X[::9], np.zeros(len(X[::9])))
    Phi, ridge = layer.forward(X), Ridge(0.5, fit_intercept=False)
    errors = [
        np.mean((cross_val_predict(ridge, Phi, Y, cv=cv) - Y.ravel()) ** 2)
        for cv in (LeaveOneOut(), PredefinedSplit(place))
    ]
    (ours,) = Places.of(X, Y, resolution=0).errors(layer, [0.5])
    assert ours == pytest.approx(np.sqrt(np.prod(errors)), rel=1e-3)


@pytest.mark.parametrize("least", [1, -1])
@pytest.mark.parametrize("n", [3, 300])
def test_the_system_is_solved_even_where_choleskys_method_stops(n, least):
    rng = np.random.default_rng(0)
    axes, B = np.linalg.qr(rng.normal(size=(n, n)))[0], rng.normal(size=(n, 2))
    S = axes * np.r_[least, rng.uniform(5, 9, n - 1)] @ axes.T
    np.testing.assert_allclose(S @ solve_positive(S.copy(), B), B, atol=1e-10)


def test_a_tiny_ridge_gives_scipys_interpolation():
    X, new = np.random.default_rng(0).random((2, 20, 3))
    y = np.sin(5 * X).sum(axis=1)
    ours = RBFRegressor(width=0.2, ridge=1e-13, rescale=False).fit(X, y)
    theirs = RBFInterpolator(
        X, y - y.mean(), kernel="gaussian", epsilon=(2 * 0.2**2) ** -0.5, degree=-1
    )
    np.testing.assert_allclose(ours.predict(new), y.mean() + theirs(new), atol=1e-6)


@given(SEEDS)
def test_orthogonal_least_squares_equals_trying_every_column(seed):
    Phi, Y = np.split(np.random.default_rng(seed).normal(size=(12, 8)), [6], axis=1)
    chosen = []
    for column, error in orthogonal_least_squares(Phi, Y):
        left = {
            k: np.linalg.lstsq(Phi[:, [*chosen, k]], Y)[1].sum() / Y.size
            for k in set(range(6)) - set(chosen)
        }
        assert column == min(left, key=left.get)
        assert error == pytest.approx(left[column])
        chosen.append(column)
    assert len(chosen) == 6


def test_selection_finds_the_few_bumps_that_made_the_data():
    rng = np.random.default_rng(0)
    X = rng.uniform(-5, 5, (300, 1))
    y = np.exp(-2 * (X - [-3, 2]) ** 2) @ [1, -1] + rng.normal(0, 0.05, 300)
    model = RBFRegressor(
        centers="orthogonal", width=0.5, rescale=False, random_state=0
    ).fit(X, y)
    assert len(model.centers_) < 12
    np.testing.assert_allclose(np.sort(model.centers_[:2, 0]), [-3, 2], atol=0.1)


def test_descent_reaches_least_squares_and_tuning_beats_it():
    X, y = data.make_forecasts(500)
    solved, descended, tuned = (
        RBFRegressor(15, overlap=0.5, training=way, random_state=0)
        .fit(X, y)
        .score(X, y)
        for way in ("least-squares", "gradient", "tuning")
    )
    assert descended == pytest.approx(solved, abs=0.02)
    assert tuned > solved + 0.1


@each_way
def test_repeated_examples_change_little(way):
    X, y = data.load_iris()
    once, repeated = (
        RBFClassifier(random_state=0, **way)
        .fit(np.repeat(X[::2], k, axis=0), np.repeat(y[::2], k))
        .score(X[1::2], y[1::2])
        for k in (1, 3)
    )
    assert min(once, repeated) > 0.88


@each_way
@pytest.mark.filterwarnings("error")
def test_far_points_and_identical_examples_give_no_nan(way):
    X, _ = data.load_iris()
    model = RBFRegressor(random_state=0, **way).fit(X[:, :2], X[:, 2])
    assert np.isfinite(model.predict([[1e6, 0], [1e300, -1e300]])).all()
    assert model.fit(np.ones((5, 2)), np.arange(5)).predict([[1, 1]]) == pytest.approx(
        2, abs=0.05
    )


def test_far_from_every_centre_the_answer_is_the_mean():
    X = np.linspace(0, 1, 50)[:, None]
    assert RBFRegressor().fit(X, 10 * X[:, 0]).predict([[1e4]]) == pytest.approx(5)


def test_impossible_centres_are_refused():
    X, y = data.make_logic("xor")
    with pytest.raises(ValueError, match="n_centers=5 is more than the 4 different"):
        RBFClassifier(5).fit(np.tile(X, (3, 1)), np.tile(y, 3))
    with pytest.raises(ValueError, match="centers have 3 inputs"):
        RBFClassifier(centers=np.eye(3)).fit(X, y)


def test_given_centres_are_in_the_datas_units():
    X, y = data.make_logic("xor")
    model = RBFClassifier(centers=100 * X).fit(100 * X, y)
    np.testing.assert_allclose(model.centers_, 100 * X, atol=1e-9)
    assert model.score(100 * X, y) == 1


@pytest.mark.parametrize("jitter", [0, 0.001, 0.01])
def test_repeated_measurements_do_not_narrow_the_bumps(jitter):
    rng, grid = np.random.default_rng(0), np.linspace(0, 6, 200)
    x = np.repeat(np.linspace(0, 6, 12), 10) + rng.normal(0, jitter, 120)
    model = RBFRegressor(random_state=0).fit(
        x[:, None], np.sin(x) + rng.normal(0, 0.1, 120)
    )
    assert model.score(grid[:, None], np.sin(grid)) > 0.98


def test_given_centres_are_tuned_whatever_their_memory_order():
    X, y = data.make_forecasts(200)
    by_rows, by_columns = (
        RBFRegressor(centers=order(X[:5]), training="tuning", random_state=0).fit(X, y)
        for order in (np.ascontiguousarray, np.asfortranarray)
    )
    np.testing.assert_allclose(by_columns.centers_, by_rows.centers_)


@pytest.mark.parametrize(
    ("overlap", "ridge", "dtype"), [(1, 0.01, np.float32), (32, 1e-8, np.float64)]
)
def test_single_precision_is_used_only_where_it_gives_the_same_answers(
    overlap, ridge, dtype
):
    X, y = data.make_forecasts(600)
    X = X.astype(np.float32)
    model = RBFRegressor(
        60, centers="random", overlap=overlap, ridge=ridge, random_state=0
    )
    exact = model.fit(X.astype(float), y).predict(X.astype(float))
    assert model.fit(X, y).predict(X) == pytest.approx(exact, abs=1e-4)
    assert model.layers_[0].C.dtype == dtype


@pytest.mark.parametrize("far", [300, 9999])
def test_one_far_example_does_not_spoil_the_others(far):
    x, new = np.random.default_rng(0).random((2, 300, 1))
    model = RBFRegressor(random_state=0).fit(
        np.r_[x, [[far]]], np.r_[np.sin(12 * x[:, 0]), 0]
    )
    assert model.score(new, np.sin(12 * new[:, 0])) > 0.99


def test_a_count_that_contradicts_the_centres_is_refused():
    with pytest.raises(ValueError, match="n_centers=3, but 2 are given"):
        RBFRegressor(3, centers=[[0], [1]]).fit([[0], [1], [2]], [0, 1, 2])


@pytest.mark.parametrize("n", [2, 3])
def test_every_small_truth_table_is_learned(n):
    X = data.make_bits(n)
    for y in data.make_bits(2**n)[1 : -1 : n - 1]:
        assert RBFClassifier(random_state=0).fit(X, y).score(X, y) == 1


def test_rows_that_repeat_by_chance_teach_their_labels():
    X = np.random.default_rng(0).integers(0, 2, (400, 5))
    y = X.sum(axis=1) % 2
    assert RBFClassifier(random_state=0).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(("levels", "repeats"), [(2, 8), (4, 3), (10, 4), (25, 3)])
def test_replicates_reveal_a_jagged_response(levels, repeats):
    rng = np.random.default_rng(levels)
    x, means = np.arange(levels)[:, None], rng.normal(0, 3, levels)
    y = rng.normal(np.repeat(means, repeats), 0.1)
    model = RBFRegressor(random_state=0).fit(np.repeat(x, repeats, axis=0), y)
    assert model.predict(x) == pytest.approx(means, abs=0.3)


def test_a_file_pasted_again_is_no_evidence_against_noise():
    rng, grid = np.random.default_rng(0), np.linspace(0.3, 5.7, 100)[:, None]
    x = rng.uniform(0, 6, 60)
    y = np.sin(x) + rng.normal(0, 0.3, 60)
    once, *pasted = (
        RBFRegressor(random_state=0)
        .fit(np.tile(x, k)[:, None], np.tile(y, k))
        .predict(grid)
        for k in (1, 2, 5)
    )
    assert np.abs(pasted - once).max() < 0.01


def test_structure_within_far_apart_groups_is_seen():
    u = np.random.default_rng(0).normal(size=600)
    X, y = (u + 5000 * (np.arange(600) % 2))[:, None], np.sin(2 * u)
    assert (
        RBFRegressor(random_state=0).fit(X[:400], y[:400]).score(X[400:], y[400:])
        > 0.98
    )


@pytest.mark.parametrize("seed", range(4))
def test_an_input_far_out_in_a_long_tail_gets_no_wild_answer(seed):
    rng = np.random.default_rng(seed)
    X = rng.lognormal(0, 0.8, (300, 4))
    y = np.log(X).sum(axis=1) + rng.normal(0, 0.1, 300)
    model = RBFRegressor(random_state=0).fit(X, y)
    outliers = X[:40] * np.tile(1 + 40 * np.eye(4), (10, 1))
    assert np.abs(model.predict(outliers)).max() < 2 * np.abs(y).max()

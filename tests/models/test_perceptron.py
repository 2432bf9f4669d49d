import numpy as np
import pytest
import sklearn.linear_model
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from nnbook import Adaline, Perceptron, StochasticApproximation, data
from nnbook.models.perceptron import mistake_bound, trace, widest_margin

PLAIN = {"shuffle": False, "rescale": False}
SEEDS = st.integers(0, 10_000)
SQUARE, SIDES = data.make_bits(2), [1, 1, -1, -1]


def augmented(model):
    return np.append(model.weights_, model.bias_)


def test_the_textbook_example():
    model = Perceptron(**PLAIN).fit(SQUARE, SIDES)
    assert augmented(model).tolist() == [-2, 0, 1]
    assert model.converged_
    assert model.history_ == {"mistakes": [2, 2, 1, 0]}


def test_the_weights_equal_scikit_learns():
    X, y = data.load_sonar()
    ours = Perceptron(0.5, 30, fallback="last", **PLAIN).fit(X, y)
    theirs = sklearn.linear_model.Perceptron(
        eta0=0.5, max_iter=30, tol=None, shuffle=False
    )
    theirs.fit(X, y)
    np.testing.assert_allclose(
        augmented(ours), np.append(theirs.coef_, theirs.intercept_)
    )


@given(SEEDS, st.floats(0.02, 1), st.floats(0.01, 100))
def test_the_mistake_bound_holds(seed, gap, step):
    X, y = data.make_clouds(40, gap, seed)
    model = Perceptron(step, 100_000, rescale=False, random_state=seed).fit(X, y)
    assert model.converged_
    assert model.score(X, y) == 1
    assert sum(model.history_["mistakes"]) <= mistake_bound(X, y)


def test_margins_known_by_hand():
    assert widest_margin(SQUARE, SIDES) == pytest.approx(5**-0.5)
    assert mistake_bound(SQUARE, SIDES) == pytest.approx(15)
    assert mistake_bound(*data.make_logic("xor")) == np.inf


@given(SEEDS)
def test_the_many_class_bound_holds(seed):
    rng = np.random.default_rng(seed)
    U, X = rng.normal(size=(4, 3)), np.c_[rng.normal(size=(200, 2)), np.ones(200)]
    S = X @ U.T / np.linalg.norm(U)
    clear = np.diff(np.sort(S))[:, -1] > 0.05
    X, y = X[clear], S[clear].argmax(axis=1)
    if len(set(y)) > 2:
        model = Perceptron(1, 100_000, rescale=False, random_state=0).fit(X[:, :2], y)
        assert model.score(X[:, :2], y) == 1
        assert sum(model.history_["mistakes"]) <= 2 * (X**2).sum(axis=1).max() / 0.05**2


@pytest.mark.parametrize("names", [["c", "a", "b"], [7, 3, -1]])
def test_renaming_classes_only_reorders_the_neurons(names):
    X, species = data.load_iris()
    y = np.unique(species, return_inverse=True)[1]
    numbered = Perceptron(random_state=0).fit(X, y)
    renamed = Perceptron(random_state=0).fit(X, np.array(names)[y])
    np.testing.assert_allclose(renamed.weights_, numbered.weights_[np.argsort(names)])


@given(SEEDS)
def test_the_average_is_the_mean_over_presentations(seed):
    X, y = np.random.default_rng(seed).normal(size=(30, 2)), np.arange(30) % 2
    expected = np.mean([shown.after for shown in trace(X, y, 4)], axis=0)
    model = Perceptron(max_epochs=4, **PLAIN).fit(X, y)
    np.testing.assert_allclose(augmented(model), expected, atol=1e-10)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_pocket_never_gets_worse(classes):
    X, y = data.load_iris()
    X, y = X[-50 * classes :, :2], y[-50 * classes :]
    model = Perceptron(fallback="pocket", random_state=0)
    scores = [model.score(X, y) for _ in model.steps(X, y)]
    assert scores == sorted(scores)
    assert scores[-1] > scores[0]


def test_the_pocket_holds_the_longest_survivor():
    X, y = data.make_clouds(60, gap=-0.4, random_state=3)
    lesson = trace(X, y, 1)
    born = [t for t, shown in enumerate(lesson) if shown.mistake]
    expected = lesson[born[np.diff([*born, 60]).argmax()]].after
    model = Perceptron(max_epochs=1, fallback="pocket", **PLAIN).fit(X, y)
    np.testing.assert_allclose(augmented(model), expected, atol=1e-12)


def test_a_cycle_meets_tol_but_is_not_convergence():
    model = Perceptron(tol=1e-3, **PLAIN).fit(*data.make_logic("xor"))
    assert (model.n_epochs_, model.converged_) == (1, False)


def test_overflow_is_reported():
    with pytest.raises(FloatingPointError, match="overflowed"):
        Perceptron(1e308, **PLAIN).fit(SQUARE * 10, SIDES)


def test_the_perceptron_is_a_case_of_the_general_rule():
    X, y = data.make_clouds(50, gap=-0.3, random_state=0)
    general = StochasticApproximation(
        "perceptron", learning_rate=1, decay=0, max_epochs=100, **PLAIN
    )
    special = Perceptron(fallback="last", **PLAIN)
    np.testing.assert_allclose(
        augmented(general.fit(X, y)), augmented(special.fit(X, y))
    )


def test_adaline_reaches_least_squares():
    X, y = data.make_clouds(100, gap=-0.5, random_state=0)
    best = np.linalg.lstsq(np.c_[X, np.ones(100)], y)[0]
    model = Adaline(max_epochs=2000, random_state=0).fit(X, y)
    np.testing.assert_allclose(augmented(model), best, atol=0.01)


def test_the_logistic_loss_reaches_logistic_regression():
    X, y = data.make_clouds(100, gap=-1, random_state=0)
    best = sklearn.linear_model.LogisticRegression(C=1e9).fit(X, y)
    model = StochasticApproximation(max_epochs=3000, random_state=0).fit(X, y)
    np.testing.assert_allclose(
        augmented(model), np.append(best.coef_, best.intercept_), atol=0.03
    )


def test_search_is_exact_on_a_quadratic_loss():
    X, y = data.make_clouds(30, random_state=0)
    by_search = StochasticApproximation("squared", method="search", random_state=0)
    by_slope = Adaline(random_state=0)
    np.testing.assert_allclose(
        augmented(by_search.fit(X, y)), augmented(by_slope.fit(X, y))
    )


def test_search_learns_from_the_count_of_mistakes_alone():
    X, y = data.make_clouds(200, gap=0.2, random_state=0)
    model = StochasticApproximation(
        "counting", method="search", decay=1, random_state=0
    )
    assert model.fit(X, y).score(X, y) > 0.98
    with pytest.raises(ValueError, match="search"):
        StochasticApproximation("counting").fit(X, y)


def test_potentials_equal_a_sum_of_charges():
    rng = np.random.default_rng(0)
    X, new = rng.uniform(-1, 1, (25, 2)), rng.uniform(-1, 1, (40, 2))
    y, charges = np.sign(X.prod(axis=1)), np.zeros(25)

    def potential(points):
        return (1 + np.exp(-cdist(points, X, "sqeuclidean") / (2 * 0.3**2))) @ charges

    for i in list(range(25)) * 5:
        charges[i] += y[i] * (y[i] * potential(X[[i]])[0] <= 0)
    model = StochasticApproximation("perceptron", "potentials", width=0.3, **PLAIN)
    model.set_params(learning_rate=1, decay=0, max_epochs=5).fit(X, y)
    np.testing.assert_allclose(model.decision_function(new), potential(new), atol=1e-6)
    assert not hasattr(model, "weights_")


def test_potentials_cope_with_many_and_repeated_examples():
    X, y = (np.repeat(a, 300, axis=0) for a in data.make_logic("xor"))
    assert StochasticApproximation(features="potentials").fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("classes", [2, 3])
def test_converged_means_that_every_example_is_right_despite_ties(classes):
    rng, converged = np.random.default_rng(0), 0
    for seed in range(600):
        X, y = (
            rng.integers(0, 4, (6, 2)),
            np.append(np.arange(3), rng.integers(0, 3, 3)),
        )
        model = Perceptron(0.1, 50, rescale=bool(seed % 2), random_state=seed)
        if model.fit(X, y % classes).converged_:
            converged += 1
            assert model.score(X, y % classes) == 1
    assert converged > 50


def test_the_learning_rate_changes_no_mistake():
    X, y = data.make_logic("and")
    histories = [
        Perceptron(step, **PLAIN).fit(X, y).history_ for step in (1, 0.1, 7e-3)
    ]
    assert histories[0] == histories[1] == histories[2]


@pytest.mark.parametrize("epochs", [1, 100])
def test_adaline_reports_an_explosion_that_stays_finite(epochs):
    X, y = data.load_iris()
    with pytest.raises(FloatingPointError, match="diverged"):
        Adaline(0.05, epochs, rescale=False, random_state=0).fit(X, y == "setosa")

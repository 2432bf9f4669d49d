import numpy as np
import pytest
import sklearn.cluster
import sklearn.mixture
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from scipy.stats import gaussian_kde, norm, spearmanr
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import KernelDensity

from nnbook import (
    CompetitiveLayer,
    GaussianMixture,
    KohonenMap,
    MeanShift,
    ParzenDensity,
    SeriesDensity,
    data,
)
from nnbook.models.self_learning import (
    k_means,
    kohonen_epoch,
    mean_shift_step,
    name_groups,
)
from nnbook.models.self_learning.rules import cosines, lowest_frequencies

SEEDS = st.integers(0, 10_000)
ERUPTIONS = data.load_old_faithful()
DENSITIES = [ParzenDensity(), SeriesDensity(), GaussianMixture(random_state=0)]


def midpoints(low, high, count=150):
    ticks = np.linspace(low, high, 2 * count + 1)[1::2]
    grid = np.stack(np.meshgrid(*ticks.T), axis=-1).reshape(-1, len(low))
    return grid, np.prod(np.subtract(high, low)) / len(grid)


@pytest.mark.parametrize("model", DENSITIES, ids=repr)
def test_a_density_integrates_to_one_in_the_datas_own_units(model):
    model.fit(ERUPTIONS)
    grid, cell = midpoints(*getattr(model, "box_", ([0, 20], [7, 120])))
    assert model.density(grid).sum() * cell == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("model", DENSITIES, ids=repr)
def test_a_density_approaches_the_truth(model):
    rng, x = np.random.default_rng(0), np.linspace(-3, 7, 200)
    X = rng.normal(4.0 * (rng.random(20_000) < 0.3))[:, None]
    truth = 0.7 * norm.pdf(x) + 0.3 * norm.pdf(x, 4)
    np.testing.assert_allclose(model.fit(X).density(x[:, None]), truth, atol=0.015)


@pytest.mark.parametrize("model", DENSITIES, ids=repr)
def test_a_change_of_units_only_rescales_a_density(model):
    plain = model.fit(ERUPTIONS).density(ERUPTIONS)
    other = ERUPTIONS * [60, 1e-3] + 1000
    np.testing.assert_allclose(
        model.fit(other).density(other) * 60e-3, plain, rtol=1e-4
    )


@pytest.mark.parametrize("model", DENSITIES[:2], ids=repr)
def test_rounded_measurements_do_not_become_spikes(model):
    model.fit(ERUPTIONS[:, 1:])  # whole minutes
    assert model.density([[80.5]]) == pytest.approx(model.density([[80]]), rel=0.1)


def test_parzen_equals_scikit_learns_and_is_finite_far_away():
    new = np.vstack([ERUPTIONS[:20] + 0.1, [[50, -300]]])
    theirs = KernelDensity(bandwidth=0.7).fit(ERUPTIONS).score_samples(new)
    np.testing.assert_allclose(
        ParzenDensity(0.7).fit(ERUPTIONS).score_samples(new), theirs, rtol=1e-6
    )


def test_a_bandwidth_for_each_column_must_fit():
    with pytest.raises(ValueError, match="3 values for 2 columns"):
        ParzenDensity([1, 2, 3]).fit(ERUPTIONS)


def test_the_cosines_are_orthonormal_and_the_coefficients_their_means():
    grid, cell = midpoints([0, 0], [1, 1])
    frequencies = lowest_frequencies(30, 2)
    Phi = cosines(grid, frequencies)
    np.testing.assert_allclose(Phi.T @ Phi * cell, np.eye(30), atol=1e-9)
    X = np.random.default_rng(0).normal(size=(20_000, 2))  # several blocks
    model = SeriesDensity(30).fit(X)
    U = (X - model.box_[0]) / np.ptp(model.box_, axis=0)
    np.testing.assert_allclose(
        model.coefficients_, cosines(U, frequencies).mean(0), atol=1e-10
    )


@given(SEEDS, st.floats(0.05, 3))
def test_mean_shift_never_goes_downhill(seed, h):
    X, Z = np.random.default_rng(seed).normal(size=(2, 30, 3))
    log_p = ParzenDensity(h).fit(X).score_samples
    assert (log_p(mean_shift_step(Z, X, h)) >= log_p(Z) - 1e-9).all()


def test_mean_shift_agrees_with_climbing_every_point_alone():
    model = MeanShift([0.25, 3]).fit(ERUPTIONS)
    X = Z = ERUPTIONS / [0.25, 3]
    for _ in range(1000):
        g = np.exp(-cdist(Z, X, "sqeuclidean") / 2)
        Z = g @ X / g.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(
        model.cluster_centers_[model.labels_] / [0.25, 3], Z, atol=0.01
    )
    assert np.array_equal(model.predict(ERUPTIONS), model.labels_)


@pytest.mark.parametrize(("distance", "peaks"), [(1.9, 1), (2.2, 2)])
def test_two_windows_merge_at_two_bandwidths(distance, peaks):
    assert len(MeanShift(1).fit([[0], [distance]]).cluster_centers_) == peaks


def test_old_faithful_has_the_published_mixture():
    model = GaussianMixture(random_state=0).fit(ERUPTIONS)
    order = model.weights_.argsort()
    assert 272 * model.score(ERUPTIONS) == pytest.approx(-1130.264, abs=0.001)
    theirs = sklearn.mixture.GaussianMixture(2, tol=1e-9, random_state=0).fit(ERUPTIONS)
    for name in ("weights_", "means_", "covariances_"):
        expected = getattr(theirs, name)[theirs.weights_.argsort()]
        np.testing.assert_allclose(getattr(model, name)[order], expected, rtol=2e-3)


@given(SEEDS, st.integers(1, 4))
@example(4, 4)  # a component collapses onto the variance floor
def test_the_likelihood_never_falls(seed, K):
    X = np.random.default_rng(seed).normal(size=(200, 2)) ** 3
    model = GaussianMixture(K, start="random", max_epochs=40, random_state=seed).fit(X)
    assert (np.diff(model.history_["log-likelihood"]) > -1e-6).all()


def test_a_mixture_finds_classes_that_make_one_peak():
    rng = np.random.default_rng(0)
    X = rng.normal(1.8 * (rng.random(20_000) < 0.5))[:, None]
    model = GaussianMixture(random_state=0).fit(X)
    np.testing.assert_allclose(np.sort(model.means_.ravel()), [0, 1.8], atol=0.2)


@pytest.mark.parametrize(
    "model", [*DENSITIES, MeanShift(), CompetitiveLayer(2), KohonenMap()], ids=repr
)
def test_identical_examples_give_no_nan(model):
    X = np.ones((12, 2))
    model.fit(X)
    assert np.isfinite(
        model.score(X) if hasattr(model, "score") else model.cluster_centers_
    ).all()


def test_a_mixture_too_large_for_memory_is_refused():
    with pytest.raises(MemoryError, match="GB"):
        GaussianMixture().fit(np.zeros((3, 1000, 1000), np.float32))


def test_k_means_equals_scikit_learns():
    theirs = sklearn.cluster.KMeans(5, init=ERUPTIONS[:5], tol=0).fit(ERUPTIONS)
    np.testing.assert_allclose(
        k_means(ERUPTIONS, ERUPTIONS[:5], 300), theirs.cluster_centers_
    )


@pytest.mark.parametrize(
    "model",
    [MeanShift(), CompetitiveLayer(2, random_state=0), GaussianMixture(random_state=0)],
    ids=repr,
)
def test_defaults_find_the_two_kinds_of_eruption_in_any_units(model):
    X = np.c_[ERUPTIONS * [1e-3, 1e4], np.full(272, 7)]
    assert adjusted_rand_score(model.fit(X).predict(X), ERUPTIONS[:, 0] > 3) > 0.9


def test_a_conscience_revives_dead_units():
    def living(conscience):
        layer = CompetitiveLayer(
            12, start="random", conscience=conscience, random_state=0
        )
        return len(set(layer.fit(ERUPTIONS).predict(ERUPTIONS)))

    assert living(False) < living(True) == 12


def test_kohonens_rule_equals_its_formula():
    rng = np.random.default_rng(0)
    X, W, grid = (
        rng.random((20, 3)),
        rng.random((6, 3)),
        np.array(list(np.ndindex(2, 3)), float),
    )
    expected = W.copy()
    for x in X:
        best = cdist([x], expected).argmin()
        g = np.exp(-cdist(grid, grid[[best]], "sqeuclidean") / (2 * 0.8**2))
        expected += 0.3 * g * (x - expected)
    kohonen_epoch(X, np.arange(20), W, np.full(20, 0.3), grid, np.full(20, 0.8))
    np.testing.assert_allclose(W, expected)


def test_a_map_keeps_neighbours_close_only_with_a_neighbourhood():
    X = np.random.default_rng(0).random((500, 2))

    def order(radius):
        model = KohonenMap((6, 6), radius=radius, last_radius=0.2, random_state=0).fit(
            X
        )
        return spearmanr(pdist(model.grid_), pdist(model.weights_)).statistic

    assert order(None) > 0.95
    assert order(0.2) < 0.3


def test_groups_take_their_commonest_label():
    assert name_groups([0, 0, 0, 2, 2], list("abbab"), 3).tolist() == ["b", "b", "b"]
    assert name_groups([0, 1, 1], list("abb"), 2).tolist() == ["a", "b"]


def test_one_outlier_does_not_set_the_bandwidth():
    clean, spoiled = (
        ParzenDensity().fit(X).bandwidth_
        for X in (ERUPTIONS[:, :1], [*ERUPTIONS[:, :1], [45]])
    )
    assert spoiled == pytest.approx(clean, rel=0.2)


@pytest.mark.parametrize("grid", [(6,), (4, 4)])
def test_defaults_keep_many_distant_classes_apart(grid):
    centres = 10 * np.array(list(np.ndindex(grid)))
    X = np.random.default_rng(0).normal(np.repeat(centres, 60, axis=0))
    assert len(MeanShift().fit(X).cluster_centers_) == len(centres)


@pytest.mark.parametrize(("apart", "narrow"), [(1e3, 1), (1e9, 1), (4, 1e-5)])
def test_a_mixture_keeps_each_groups_own_variance(apart, narrow):
    rng = np.random.default_rng(0)
    groups = rng.normal(0, 1, (400, 2)), rng.normal(apart, narrow, (60, 2))
    model = GaussianMixture(random_state=0).fit(np.concatenate(groups))
    found = model.covariances_[np.argsort(-model.weights_)].diagonal(0, 1, 2)
    np.testing.assert_allclose(found, [X.var(axis=0) for X in groups], rtol=0.01)


def test_far_groups_in_single_precision_keep_their_own_winners():
    X = (
        np.random.default_rng(0).normal(size=(400, 1))
        + 2e4 * (np.arange(400) % 2)[:, None]
    )
    model = KohonenMap((1, 8), last_radius=0.1, random_state=0).fit(np.float32(X))
    winners = cdist(np.float32(X), model.weights_).argmin(axis=1)
    assert np.mean(model.predict(np.float32(X)) == winners) > 0.97


@pytest.mark.parametrize("columns", [1, 3, 10, 60])
@pytest.mark.parametrize("draw", ["normal", "exponential", "lognormal"])
def test_one_hill_is_one_cluster(draw, columns):
    X = getattr(np.random.default_rng(columns), draw)(size=(200, columns))
    assert len(MeanShift().fit(X).cluster_centers_) == 1


@pytest.mark.parametrize("sizes", [(3, 3), (280, 12), (50, 50, 50, 50)], ids=str)
@pytest.mark.parametrize("columns", [4, 30])
def test_separate_groups_are_clusters_whatever_their_sizes(sizes, columns):
    rng, y = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    X = rng.normal(rng.normal(0, 12, (len(sizes), columns))[y])
    model = MeanShift().fit(X)
    assert adjusted_rand_score(model.labels_, y) == 1
    assert np.array_equal(model.predict(X), model.labels_)


SAMPLES = {
    "long tail": lambda rng: rng.pareto(2, (900, 1)),
    "two tails": lambda rng: rng.standard_t(2, (900, 2)),
    "correlated": lambda rng: rng.normal(size=(900, 3)) * [1, 0.02, 0.02] @ np.tri(3).T,
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_parzen_is_as_likely_as_scipys_estimate(sample):
    leads = []
    for seed in range(5):
        seen, new = np.split(SAMPLES[sample](np.random.default_rng(seed)), [300])
        theirs = gaussian_kde(seen.T).logpdf(new.T).mean()
        leads.append(ParzenDensity().fit(seen).score(new) - theirs)
    assert np.median(leads) > -0.05


def test_tilted_and_widened_windows_still_integrate_to_one():
    rng = np.random.default_rng(0)
    X = np.r_[rng.normal(size=(150, 2)), [[6, 4]]] @ [[1, 1], [0, 0.2]]
    grid, cell = midpoints([-15, -15], [25, 25], 500)
    assert ParzenDensity().fit(X).density(grid).sum() * cell == pytest.approx(
        1, abs=2e-3
    )


def test_a_map_of_few_examples_is_trained_as_fully_as_one_of_many():
    X = np.random.default_rng(0).random((16, 2))
    assert -KohonenMap(random_state=0).fit(X).score(X) < 0.002


@pytest.mark.parametrize("seed", range(3))
def test_small_groups_and_groups_among_irrelevant_columns_are_clusters(seed):
    rng, y = np.random.default_rng(seed), np.arange(120)
    lattice = 10 * np.c_[y[:72] % 3, y[:72] // 3 % 4]
    for centres in (lattice, 10 * np.eye(9)[y % 3]):
        truth = np.unique(centres, axis=0, return_inverse=True)[1]
        assert (
            adjusted_rand_score(MeanShift().fit_predict(rng.normal(centres)), truth)
            > 0.88
        )

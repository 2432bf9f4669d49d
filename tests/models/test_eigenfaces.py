import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import subspace_angles
from sklearn.datasets import load_breast_cancer
from sklearn.decomposition import PCA

from nnbook import AutoassociativeMemory, Autoencoder, Eigenfaces, HebbianPCA, data
from nnbook.models.eigenfaces import scan, strangeness

FACES = data.shrink(data.load_faces()[0], 4)
STRETCHED = np.random.default_rng(0).normal(size=(500, 6)) * [5, 4, 3, 1, 1, 1] + 100


@pytest.mark.parametrize("shape", [(30, 8), (8, 30), (600, 500), (500, 600)])
def test_components_equal_scikit_learns(shape):
    X = np.random.default_rng(0).normal(3, 1, shape)
    ours, theirs = Eigenfaces(5).fit(X), PCA(5, svd_solver="full").fit(X)
    np.testing.assert_allclose(ours.components_, theirs.components_, atol=1e-9)
    np.testing.assert_allclose(
        ours.explained_variance_ratio_, theirs.explained_variance_ratio_
    )
    assert (
        Eigenfaces().fit(X).n_components_
        == PCA(0.95, svd_solver="full").fit(X).n_components_
    )


@given(st.integers(0, 10_000), st.integers(1, 6), st.sampled_from([7, 40]))
def test_the_error_is_the_sum_of_the_other_eigenvalues(seed, m, N):
    X = np.random.default_rng(seed).normal(size=(N, 12))
    rest = np.linalg.eigvalsh(np.cov(X.T, bias=True))[:-m].sum() / 12
    model = Eigenfaces(m).fit(X)
    assert -model.score(X) == pytest.approx(rest, abs=1e-10)
    assert model.training_error_ == pytest.approx(rest, abs=1e-10)


@pytest.mark.parametrize("X", [np.repeat(FACES[:3], 4, axis=0), np.ones((12, 20))])
def test_components_stay_orthonormal_beyond_the_rank(X):
    model = Eigenfaces(8).fit(X)
    np.testing.assert_allclose(
        model.components_ @ model.components_.T, np.eye(8), atol=1e-5
    )
    np.testing.assert_allclose(model.reconstruct(X), X, atol=1e-5)


@pytest.mark.parametrize("kind", [Eigenfaces, HebbianPCA, Autoencoder])
def test_images_come_back_as_images_and_bytes_work_alike(kind):
    def error(X):
        model = kind(5)
        if kind is not Eigenfaces:
            model.set_params(random_state=0, max_epochs=20)
        rebuilt = model.fit(X).inverse_transform(model.transform(X))
        assert rebuilt.shape == X.shape
        assert np.array_equal(rebuilt, model.reconstruct(X))
        with pytest.raises(ValueError, match="5 numbers"):
            model.inverse_transform([[1, 2]])
        return np.mean((rebuilt - X) ** 2)

    assert error((255 * FACES).round().astype(np.uint8)) / 255**2 == pytest.approx(
        error(FACES), rel=0.01
    )


def test_too_many_components_are_refused():
    with pytest.raises(ValueError, match="n_components=500"):
        Eigenfaces(500).fit(FACES)


def test_sanger_finds_the_components_and_oja_their_span():
    exact = Eigenfaces(3).fit(STRETCHED).components_
    sanger, oja = (
        HebbianPCA(3, rule, max_epochs=200, random_state=0).fit(STRETCHED).components_
        for rule in ("sanger", "oja")
    )
    np.testing.assert_allclose(np.abs(sanger @ exact.T), np.eye(3), atol=0.05)
    np.testing.assert_allclose(oja @ oja.T, np.eye(3), atol=0.01)
    assert subspace_angles(oja.T, exact.T).max() < 0.02
    assert np.abs(oja @ exact.T).max(axis=1).min() < 0.95


def test_a_linear_autoencoder_finds_the_subspace_but_not_the_components():
    exact, network = (
        Eigenfaces(10).fit(FACES),
        Autoencoder(10, random_state=0).fit(FACES),
    )
    assert 1 <= network.score(FACES) / exact.score(FACES) < 1.01
    correlations = np.corrcoef(network.transform(FACES).T) - np.eye(10)
    assert np.abs(correlations).max() > 0.2


def test_only_depth_beats_the_best_line_on_a_curve():
    angles = np.linspace(0, np.pi, 300)
    X = np.c_[np.cos(angles), np.sin(angles)]
    line = Eigenfaces(1).fit(X).score(X)
    assert Autoencoder(1, activation="tanh", random_state=0).fit(X).score(X) / line >= 1
    assert Autoencoder(1, hidden=32, random_state=0).fit(X).score(X) / line < 0.25


def test_the_projection_memory_is_exact_and_ignores_repeats():
    stored = FACES[::10]
    once, twice = (
        AutoassociativeMemory().fit(X) for X in (stored, [*stored, *stored[:5]])
    )
    np.testing.assert_allclose(once.recall(stored), stored, atol=1e-5)
    np.testing.assert_allclose(twice.recall(FACES[1]), once.recall(FACES[1]), atol=1e-4)


def test_hebbs_memory_equals_its_matrix():
    X, probe = np.random.default_rng(0).normal(size=(4, 9)), np.arange(9.0)
    W = sum(np.outer(a, a) / (a @ a) for a in X - X.mean(0))
    expected = X.mean(0) + W @ (probe - X.mean(0))
    np.testing.assert_allclose(
        AutoassociativeMemory("hebb").fit(X).recall(probe), expected
    )


@pytest.mark.parametrize("many", [False, True])
def test_a_gap_is_refilled_whatever_it_holds(many):
    memory, known = AutoassociativeMemory().fit(FACES[::10]), np.arange(23) > 7
    whole = FACES[:30:10] if many else FACES[0]
    np.testing.assert_allclose(
        memory.recall(np.where(known, whole, np.nan), known, 500), whole, atol=1e-3
    )


def test_a_scan_finds_a_face_pasted_into_a_picture():
    model, picture = (
        Eigenfaces(20).fit(FACES[:300]),
        data.shrink(data.load_photographs()[0], 4),
    )
    picture[30:58, 100:123] = FACES[350]
    found = scan(lambda windows: strangeness(model, windows), picture, (28, 23))
    assert np.unravel_index(found.argmin(), found.shape) == (30, 100)
    assert strangeness(model, FACES[:300]).mean() == pytest.approx(2, abs=1e-3)


@pytest.mark.parametrize(
    ("rule", "arguments", "message"),
    [
        ("hebb", (FACES[0], FACES[0] > 0.5), "projection"),
        ("projection", (FACES[0], True, 0), "passes"),
        ("projection", (FACES[0] * np.nan,), "known="),
        ("projection", (FACES[0].T,), r"\(23, 28\)"),
    ],
)
def test_mistakes_in_recall_are_named(rule, arguments, message):
    with pytest.raises(ValueError, match=message):
        AutoassociativeMemory(rule).fit(FACES[::10]).recall(*arguments)


def test_few_components_of_many_digits_are_as_good_in_float32():
    X = data.load_mnist("test", 2000)[0]
    single, double = (Eigenfaces(50).fit(X.astype(t)) for t in (np.float32, float))
    np.testing.assert_allclose(single.components_, double.components_, atol=1e-4)
    assert single.training_error_ == pytest.approx(double.training_error_, rel=1e-4)


@pytest.mark.parametrize(("n", "m"), [(512, 1), (512, 5), (550, 20)])
def test_many_equal_variances_still_give_every_component(n, m):
    model = Eigenfaces(m).fit(np.eye(n))
    U = model.components_
    np.testing.assert_allclose(U @ U.T, np.eye(m), atol=1e-9)
    np.testing.assert_allclose(model.explained_variance_, 1 / n)


def test_shares_add_up_far_from_the_origin():
    X = (np.random.default_rng(0).random((600, 20)) + 1e6).astype(np.float32)
    assert Eigenfaces(20).fit(X).explained_variance_ratio_.sum() == pytest.approx(
        1, 1e-4
    )


def test_float32_finds_a_faint_direction_beside_a_strong_one():
    rng = np.random.default_rng(0)
    axes = np.linalg.qr(rng.normal(size=(4, 4)))[0]
    X = (rng.normal(size=(5000, 4)) * [1, 3e-4, 3e-5, 0] @ axes).astype(np.float32)
    assert np.abs(np.vecdot(Eigenfaces(3).fit(X).components_, axes[:3])).min() > 0.999


RAW_TABLES = {
    "breast cancer": load_breast_cancer().data,
    "incomes and ages": np.random.default_rng(0).normal(
        50, [2e4, 12, 4, 1, 1], (200, 5)
    ),
    "wide": np.random.default_rng(0).normal(size=(30, 80)) * np.geomspace(5, 0.2, 80),
}


@pytest.mark.parametrize("table", RAW_TABLES)
@pytest.mark.parametrize(
    "model", [HebbianPCA(3), HebbianPCA(3, "oja"), Autoencoder(3)], ids=repr
)
def test_by_default_a_network_reaches_the_error_of_pca_on_new_rows_too(model, table):
    seen, new = np.split(RAW_TABLES[table], [len(RAW_TABLES[table]) * 2 // 3])
    model, exact = model.set_params(random_state=0).fit(seen), Eigenfaces(3).fit(seen)
    assert model.converged_
    assert model.score(seen) / exact.score(seen) < 1.05
    assert model.score(new) / exact.score(new) < 1.1


def test_more_neurons_than_the_data_has_directions_come_to_rest():
    X = STRETCHED[:, :2] @ np.random.default_rng(0).normal(size=(2, 6))
    model = HebbianPCA(4, random_state=0).fit(X)
    assert model.converged_
    np.testing.assert_allclose(model.reconstruct(X), X, atol=1e-6)

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits
from sklearn.exceptions import NotFittedError

from nnbook import Cognitron, Neocognitron, Neocognitron1980, data
from nnbook.core.vectors import directions
from nnbook.models.neocognitron import grow, interpolated, simple_cells
from nnbook.models.neocognitron.early import WIRINGS
from nnbook.models.neocognitron.rules import Module, envelope, seed_cells

X, Y = data.load_mnist("train", 2000)
LESSON, TEST = (X[:1000], Y[:1000]), (X[1000:], Y[1000:])
DRAWINGS, VALUES = data.make_line_digits()
generators = st.integers(0, 10_000).map(np.random.default_rng)


@pytest.fixture(scope="module")
def model():
    return Neocognitron(random_state=0).fit(*LESSON)


def test_the_cognitron_knows_a_digit_only_in_its_place():
    cognitron = Cognitron().fit(DRAWINGS)
    known = directions(cognitron.transform(DRAWINGS))
    assert ((known @ known.T).argmax(axis=1) == VALUES).all()
    moved = directions(cognitron.transform(data.warp(DRAWINGS, 2)))
    assert np.mean((moved @ known.T).argmax(axis=1) == VALUES) <= 0.4


@given(generators, st.floats(0.5, 9))
def test_a_trained_cell_of_1980_is_a_thresholded_cosine(rng, r):
    c, (seen, *others) = envelope(5, 2), rng.random((20, 25)) ** 3
    x = np.array([seen, *others])
    length, v = np.sqrt(c @ seen**2), np.sqrt(x**2 @ c)
    cell = Module(1e9 * c * seen[None], np.array([1e9 * length]), c, r, WIRINGS[0])
    cosine, theta = x @ (c * seen) / (length * v), r / (1 + r)
    expected = np.maximum(cosine - theta, 0) / (1 - theta)
    np.testing.assert_allclose(cell.s_cells(x, v)[:, 0], expected, atol=1e-6)


@given(generators)
def test_seed_cells_are_local_winners_and_one_a_plane(rng):
    S = np.maximum(rng.normal(size=(8, 8, 6)), 0)
    seeds = list(seed_cells(S))
    assert np.unravel_index(S.argmax(), S.shape) in seeds
    assert len({k for *_, k in seeds}) == len(seeds)
    corners = list(np.ndindex(4, 4))
    assert {S[seed] for seed in seeds} <= {
        S[i : i + 5, j : j + 5].max() for i, j in corners
    }
    assert not list(seed_cells(0 * S))


def test_most_networks_of_1980_give_each_digit_a_cell_at_every_shift():
    views, values = data.make_line_digits(shift=2)
    found = [
        set(
            zip(
                values,
                Neocognitron1980(random_state=seed).fit(DRAWINGS).predict(views),
                strict=True,
            )
        )
        for seed in range(8)
    ]
    assert (
        sum(
            len(pairs) == len({cell for _, cell in pairs} - {-1}) == 5
            for pairs in found
        )
        >= 5
    )


def test_a_blank_excites_no_cell_of_1980():
    assert Neocognitron1980(max_epochs=2).fit(DRAWINGS).predict(0 * DRAWINGS[:1]) == -1


def test_simple_cells_equal_a_naive_twin():
    rng = np.random.default_rng(0)
    maps, W, c = (
        rng.random((1, 4, 5, 2)),
        directions(rng.random((3, 18))),
        envelope(3, 1),
    )
    padded, S = (
        np.pad(maps[0], [(1, 1), (1, 1), (0, 0)]),
        simple_cells(maps, W, c, 0.7, 0.9),
    )
    for i, j in np.ndindex(4, 5):
        x = (padded[i : i + 3, j : j + 3] * np.sqrt(c).reshape(3, 3, 1)).ravel()
        cosines = W @ x / np.linalg.norm(x)
        above = np.maximum(cosines - max(0.7, 0.9 * cosines.max()), 0)
        np.testing.assert_allclose(S[0, i, j], np.linalg.norm(x) * above, atol=1e-12)


@given(
    generators,
    st.sampled_from([0, 0.8]),
    st.sampled_from([0, 0.4]),
    st.sampled_from([5, 60]),
)
def test_growing_in_batches_equals_one_example_at_a_time(rng, theta, margin, most):
    examples, y = directions(rng.random((60, 6))), rng.integers(3, size=60)
    W, labels = np.empty((0, 6)), []
    for x, label in zip(examples, y, strict=True):
        cosines = directions(W) @ x
        cosines += margin * (1 - cosines) * np.not_equal(labels, label)
        if labels and cosines.max() > theta and labels[cosines.argmax()] == label:
            W[cosines.argmax()] += x
        elif len(W) < most:
            W, labels = np.vstack([W, x]), [*labels, label]
    batches = zip(np.split(examples, 4), np.split(y, 4), strict=True)
    *_, (grown, names) = grow(batches, most, theta, margin)
    np.testing.assert_allclose(grown, W)
    assert names.tolist() == labels


@given(generators)
def test_interpolation_finds_the_best_mixture(rng):
    W, x = directions(rng.random((4, 5))), directions(rng.random((1, 5)))
    share = np.linspace(0, 1, 2001)[:, None, None]
    mixtures = (1 - share) * W[np.argmax(W @ x[0])] + share * W
    best = (directions(mixtures.reshape(-1, 5)) @ x[0]).max()
    assert interpolated(x @ W.T, W @ W.T)[0] == pytest.approx(best, abs=1e-5)


def test_a_grown_stage_beats_edges_which_beat_pixels(model):
    pixels, edges = (Neocognitron(k, random_state=0).fit(*LESSON) for k in (0, 1))
    assert pixels.score(*TEST) < edges.score(*TEST) < model.score(*TEST)
    shifted = data.warp(TEST[0], 2, -2), TEST[1]
    assert model.score(*shifted) > 0.9 > edges.score(*shifted)


def test_the_stages_never_see_a_label(model):
    other = Neocognitron(random_state=0).fit(LESSON[0], LESSON[1][::-1])
    assert np.array_equal(other.stages_[1].W, model.stages_[1].W)


def test_a_model_of_light_digits_reads_grey_pencil_on_paper(model):
    np.testing.assert_allclose(
        model.decision_function(230 - 90 * X[:50]),
        model.decision_function(X[:50]),
        atol=1e-3,
    )


def test_it_sizes_itself_to_tiny_images_and_to_faces():
    tiny = load_digits()
    model = Neocognitron(random_state=0).fit(tiny.images[:900], tiny.target[:900])
    assert model.score(tiny.images[900:], tiny.target[900:]) > 0.93
    (faces, people), (train, test) = data.load_faces(), data.split_faces(100)
    assert model.fit(faces[train], people[train]).score(faces[test], people[test]) > 0.9


def test_an_interrupted_fit_keeps_its_cells(monkeypatch):
    def first_batch_only(batches, *_):
        yield batches[0]
        raise KeyboardInterrupt

    monkeypatch.setattr(
        "nnbook.models.neocognitron.estimators.progress", first_batch_only
    )
    model = Neocognitron(random_state=0)
    with pytest.raises(KeyboardInterrupt):
        model.fit(*LESSON)
    assert model.score(*TEST) > 0.9


def test_blank_images_are_refused_and_leave_no_model():
    model = Neocognitron().fit(DRAWINGS, VALUES)
    with pytest.raises(ValueError, match="blank"):
        model.fit(np.ones((5, 9, 9)), VALUES)
    with pytest.raises(NotFittedError):
        model.predict(np.ones((5, 9, 9)))

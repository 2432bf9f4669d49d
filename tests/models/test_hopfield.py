import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.exceptions import ConvergenceWarning

from nnbook import DenseMemory, Hopfield, WaterHopfield, data
from nnbook.models.hopfield import overlap, storkey
from nnbook.models.hopfield.estimators import RULES

SEEDS = st.integers(0, 10_000)
RIDGES = data.make_ridges(30, (24, 20), random_state=0)
each_mode = pytest.mark.parametrize("mode", ["async", "sync"])
each_memory = pytest.mark.parametrize("kind", [Hopfield, DenseMemory, WaterHopfield])


def exact(memory, stored, noise, mode="async"):
    return np.mean(
        overlap(memory.relax(data.flip_bits(stored, noise, 0), mode).states, stored)
        == 1
    )


@pytest.mark.parametrize("memory", [*map(Hopfield, RULES), DenseMemory(3)], ids=repr)
@given(seed=SEEDS)
def test_energy_falls_with_every_asynchronous_sweep(memory, seed):
    *stored, probe = data.make_patterns(9, 30, seed)
    path = memory.set_params(random_state=seed).fit(stored).trajectory(probe)
    assert (np.diff(memory.energy(path)) < 0).all()
    assert memory.relax(path[-1]).sweeps.tolist() == [0]


@given(SEEDS)
def test_synchronous_recall_equals_its_formula_and_has_period_one_or_two(seed):
    *stored, x = data.make_patterns(9, 24, seed).astype(int)
    W = np.transpose(stored) @ stored - 8 * np.eye(24)
    path = Hopfield("hebb").fit(stored).trajectory(x, "sync")
    for state in path:
        assert np.array_equal(state, x)
        x = np.where(W @ x == 0, x, np.sign(W @ x))
    assert any(np.array_equal(x, state) for state in path[-2:])


@each_mode
@given(seed=SEEDS)
def test_a_dense_memory_of_degree_two_is_hebbs_network(mode, seed):
    stored, probes = np.split(data.make_patterns(12, 25, seed), 2)
    dense, plain = (
        m.set_params(random_state=0).fit(stored).relax(probes, mode)
        for m in (DenseMemory(2), Hopfield("hebb"))
    )
    assert np.array_equal(dense.states, plain.states)


def test_storkeys_rule_equals_its_definition():
    X, W, n = data.make_patterns(4, 6, 0).astype(float), np.zeros((6, 6)), 6
    for x in X:
        h = np.array(
            [
                [
                    sum(W[i, k] * x[k] for k in range(n) if k not in (i, j))
                    for j in range(n)
                ]
                for i in range(n)
            ]
        )
        W = W + (np.outer(x, x) - x[:, None] * h.T - h * x) / n
        np.fill_diagonal(W, 0)
    np.testing.assert_allclose(storkey(X)[0], W, atol=1e-12)


def test_centring_rescues_biased_patterns():
    stored = np.random.default_rng(0).random((20, 500)) < 0.25
    assert exact(Hopfield("hebb").fit(stored), stored, 0) == 0
    assert exact(Hopfield("centred").fit(stored), stored, 0.02) > 0.9


@each_mode
@pytest.mark.parametrize("kind", [Hopfield, DenseMemory])
def test_defaults_recall_correlated_patterns(kind, mode):
    letters = data.make_letters()[0] > 0.5
    assert exact(kind(random_state=0).fit(letters), letters, 0.02, mode) == 1


def test_the_projection_rule_recalls_900_ridge_patterns():
    stored = data.make_ridges(900, random_state=0)
    assert exact(Hopfield(random_state=0).fit(stored), stored, 0.04) == 1


def test_the_projection_rule_recalls_real_fingerprints(outside_data):
    stored = np.load(outside_data / "fingerprints" / "patches_60x40.npz")["patterns"]
    assert len(stored) == 694
    assert exact(Hopfield(random_state=0).fit(stored), stored, 0.2) >= 0.99


@each_memory
def test_every_form_gives_the_same_recall_in_that_form(kind):
    stored, probes = RIDGES[:4], data.flip_bits(RIDGES[:4], 0.1, 0)
    memory = pickle.loads(pickle.dumps(kind(random_state=0).fit(stored)))
    expected = memory.recall(probes)
    forms = [
        np.asarray,
        lambda p: p.astype(np.uint8),
        lambda p: 2 * p - 1,
        lambda p: 2.0 * p - 1,
        lambda p: p.astype(np.float32),
    ]
    for form in forms:
        given = form(probes)
        for answer in (
            memory.recall(given),
            kind(random_state=0).fit(form(stored)).recall(given.tolist()),
        ):
            assert np.array_equal(answer, form(expected))
        assert memory.recall(given).dtype == given.dtype
        assert np.array_equal(given, form(probes))
    assert np.array_equal(memory.recall(probes[1]), expected[1])
    assert np.array_equal(memory.recall(probes[1].ravel()), expected[1].ravel())
    assert np.array_equal(memory.recall(probes.reshape(4, -1)), expected.reshape(4, -1))


@pytest.mark.parametrize("off", [0, -1])
def test_a_probe_of_ones_is_answered_in_the_stored_form(off):
    assert Hopfield().fit([[1, 1, 1, 1, off]]).recall([1] * 5).tolist() == [
        1,
        1,
        1,
        1,
        off,
    ]


@pytest.mark.parametrize("rule", RULES)
def test_repeats_are_harmless_and_partial_fit_adds(rule):
    whole = Hopfield(rule).fit(RIDGES[:6])
    parts = (
        Hopfield(rule)
        .partial_fit(RIDGES[[0, 1, 1, 2]])
        .partial_fit(RIDGES[3])
        .partial_fit(RIDGES[2:6])
    )
    assert np.array_equal(parts.patterns_, whole.patterns_)
    assert np.array_equal(parts.weights_, whole.weights_)


def test_overloading_is_allowed_and_reported():
    memory = Hopfield("hebb").fit(RIDGES[:12])
    changed = overlap(memory.relax(RIDGES[:12]).states, RIDGES[:12]) < 1
    assert changed.any()
    assert memory.unstable_.tolist() == np.flatnonzero(changed).tolist()
    assert Hopfield().fit(RIDGES).unstable_.size == 0
    with pytest.warns(UserWarning, match="every state is a fixed point"):
        assert Hopfield().fit(data.make_patterns(50, 10, 0)).unstable_.size == 0


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_the_scale_of_given_weights_does_not_matter(unit):
    pair = Hopfield.from_weights(unit * np.array([[0, 1], [1, 0]]))
    assert len(set(pair.recall([1, -1]))) == 1


@each_mode
def test_a_neuron_with_a_zero_sum_keeps_its_state(mode):
    assert Hopfield.from_weights(np.zeros((2, 2))).recall([1, -1], mode).tolist() == [
        1,
        -1,
    ]


def test_every_ending_is_named():
    pair, chase = (
        Hopfield.from_weights([[0, 1], [1, 0]]),
        Hopfield.from_weights([[0, 1], [-1, 0]]),
    )
    assert pair.relax([[1, 1], [1, -1]], "sync").endings.tolist() == [
        "fixed point",
        "cycle",
    ]
    assert pair.relax([1, -1]).endings.tolist() == ["fixed point"]
    assert chase.relax([1, 1]).endings.tolist() == ["cycle"]
    assert chase.set_params(max_sweeps=2).relax([1, 1], "sync").endings.tolist() == [
        "step limit"
    ]
    with pytest.warns(ConvergenceWarning, match="1 of 1"):
        chase.recall([1, 1])


@each_memory
@pytest.mark.parametrize(
    ("probe", "message"),
    [
        (255 * RIDGES[0], "255"),
        (RIDGES[0] / 2, "threshold"),
        (RIDGES[0] * np.nan, "nan"),
        (np.arange(480) % 3 - 1, "-1, 0, 1"),
        (RIDGES[0].T, r"\(20, 24\)"),
        (["a"], "booleans"),
        ([], "shape"),
    ],
)
def test_other_values_and_shapes_are_named(kind, probe, message):
    with pytest.raises(ValueError, match=message):
        kind().fit(RIDGES[:2]).recall(probe)


def test_a_network_too_large_for_memory_is_refused():
    with pytest.raises(MemoryError, match="neurons"):
        Hopfield().fit(np.ones((1, 1000, 1000), bool))


@pytest.mark.parametrize("reading", ["copy", "bond"])
@pytest.mark.parametrize("two_way", [False, True])
def test_water_changes_just_the_linked_weights(reading, two_way):
    water = WaterHopfield(reading=reading, two_way=two_way, k0=0.5, kj=0.25).fit(
        RIDGES[:5]
    )
    W = Hopfield("hebb").fit(RIDGES[:5]).weights_
    expected = 0.5 * W
    for source, target in water.links_:
        expected[target, source] += 0.25 * (
            W[target, source] if reading == "copy" else np.sqrt((W**2).mean())
        )
    np.testing.assert_allclose(water.weights_, expected, atol=1e-7)
    assert np.allclose(water.weights_, water.weights_.T) == two_way


def offsets(**settings):
    links = (
        WaterHopfield(two_way=False, random_state=0, **settings).fit(RIDGES[:5]).links_
    )
    return np.diff(np.unravel_index(links, (24, 20)))[..., 0].T


def test_figures_have_the_shapes_described():
    directions = [
        frozenset(map(tuple, offsets(orientation=k).tolist())) for k in range(8)
    ]
    assert len(set(directions)) == 8
    assert all(np.dot(*pair) == 0 for pair in directions)
    assert len(np.unique(offsets(orientation=None), axis=0)) == 8
    assert np.abs(offsets(bond=3)).max() == 3
    assert len(offsets(layers=3)) == pytest.approx(3 * len(offsets()), rel=0.02)
    assert len(np.unique(offsets(structure="snowflakes"), axis=0)) == 6
    assert len(np.unique(offsets(structure="snowflakes", radial=False), axis=0)) > 6
    assert len(offsets(scrambled=True)) == len(offsets())
    assert np.abs(offsets(scrambled=True)).mean() > 5


def test_drifts_lie_where_the_patterns_differ():
    stored = RIDGES.copy()
    stored[:, :12] = False
    water = WaterHopfield(
        "snowflakes", placement="drifts", two_way=False, random_state=0
    ).fit(stored)
    assert (water.links_[:, 0] // 20).min() >= 12

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import correlate2d
from scipy.spatial.distance import cdist, pdist
from sklearn.preprocessing import PolynomialFeatures

from nnbook import (
    HigherOrderClassifier,
    InvariantHONN,
    MomentFeatures,
    PiSigmaClassifier,
    data,
)
from nnbook.models.formal_neuron import find_neuron
from nnbook.models.higher_order import (
    PiSigma,
    count_terms,
    displacement_sums,
    hu_moments,
    product_terms,
    separable_share,
    triangle_sums,
    zernike_polynomials,
)
from tests.models.gradients import check_gradients

SEEDS = st.integers(0, 10_000)


@given(SEEDS, st.integers(1, 5), st.integers(1, 4))
def test_terms_equal_scikit_learns(seed, n, order):
    X = np.random.default_rng(seed).normal(size=(3, n))
    expected = PolynomialFeatures(order, include_bias=False).fit_transform(X)
    np.testing.assert_allclose(product_terms(X, order), expected)
    assert count_terms(n, order) == expected.shape[1]


def test_an_explosion_is_refused_with_its_size_and_a_way_out():
    with pytest.raises(ValueError, match=r"80,931,144 terms.*PiSigmaClassifier"):
        HigherOrderClassifier(3).fit(*data.load_mnist("test", 20))


@pytest.mark.parametrize("kind", [HigherOrderClassifier, PiSigmaClassifier])
def test_parity_needs_the_full_order(kind):
    X, y = data.make_logic("xor", 4)
    full, short = (
        kind(order, max_epochs=500, random_state=0).fit(X, y).score(X, y)
        for order in (4, 3)
    )
    assert short < full == 1


@given(SEEDS, st.integers(1, 4))
def test_pi_sigma_gradients_match_finite_differences(seed, order):
    rng = np.random.default_rng(seed)
    check_gradients(
        [
            PiSigma(
                rng.normal(size=(3 * order, 2)),
                rng.normal(size=3 * order),
                order,
            )
        ],
        rng,
    )


@pytest.mark.parametrize(("N", "n"), [(5, 1), (6, 2), (7, 3)])
def test_covers_count_is_exact(N, n):
    X = np.random.default_rng(0).normal(size=(N, n))
    separable = sum(bool(find_neuron(X, y)) for y in data.make_bits(N))
    assert separable == separable_share(N, n + 1) * 2**N


def test_tied_sums_equal_their_definitions():
    rng = np.random.default_rng(0)
    image, places, x = rng.random((4, 6)), rng.random((9, 2)), rng.random(9)
    np.testing.assert_allclose(displacement_sums(image), correlate2d(image, image))
    expected = np.zeros((5, 5))
    for triple in map(list, combinations(range(9), 3)):
        a, b, c = np.sort(pdist(places[triple]))
        expected[int(5 * a / c), int(5 * (2 * b / c - 1))] += x[triple].prod()
    np.testing.assert_allclose(triangle_sums(x, cdist(places, places), 5), expected)


@given(SEEDS, st.integers(0, 3), st.integers(-4, 4), st.integers(-4, 4))
def test_shifts_and_quarter_turns_change_nothing(seed, turns, down, right):
    image = np.pad(np.random.default_rng(seed).random((6, 6)), 5)
    shifted = np.roll(image, (down, right), (0, 1))
    moved = [image, np.rot90(shifted, turns)]
    np.testing.assert_allclose(
        *InvariantHONN(2).tied_sums([image, shifted]), atol=1e-12
    )
    np.testing.assert_allclose(*InvariantHONN(3).tied_sums(moved), atol=1e-12)
    for kind in ("zernike", "hu"):
        np.testing.assert_allclose(
            *MomentFeatures(kind).fit_transform(moved), atol=1e-9
        )


@pytest.mark.parametrize("size", [32, 120])  # the larger has more ink than is looked at
def test_one_view_of_each_letter_is_enough(size):
    letters = data.make_letters("TC", size, "DejaVuSans", 14 / 32 * size)
    views = data.random_views(*letters, 3 if size > 32 else 50, random_state=0)
    assert InvariantHONN().fit(*letters).score(*views) >= 0.97


def test_hus_moments_equal_the_papers_formulas():
    image = data.make_letters("R")[0][0].astype(float)
    rows, columns = np.indices(image.shape)
    u, v = (t - np.average(t, weights=image) for t in (columns, -rows))
    e = {
        (p, q): (image * u**p * v**q).sum() / image.sum() ** (1 + (p + q) / 2)
        for p in range(4)
        for q in range(4)
    }
    A, B, C, D = (
        e[3, 0] + e[1, 2],
        e[2, 1] + e[0, 3],
        e[3, 0] - 3 * e[1, 2],
        3 * e[2, 1] - e[0, 3],
    )
    expected = [
        e[2, 0] + e[0, 2],
        (e[2, 0] - e[0, 2]) ** 2 + 4 * e[1, 1] ** 2,
        C**2 + D**2,
        A**2 + B**2,
        C * A * (A**2 - 3 * B**2) + D * B * (3 * A**2 - B**2),
        (e[2, 0] - e[0, 2]) * (A**2 - B**2) + 4 * e[1, 1] * A * B,
        D * A * (A**2 - 3 * B**2) - C * B * (3 * A**2 - B**2),
    ]
    np.testing.assert_allclose(hu_moments(image), expected)


def test_zernike_polynomials_are_orthogonal_on_the_disc():
    nodes, weights = np.polynomial.legendre.leggauss(20)  # exact, in the squared radius
    z = np.outer(
        np.sqrt((nodes + 1) / 2), np.exp(2j * np.pi * np.arange(32) / 32)
    ).ravel()
    tables = zernike_polynomials(12)
    V = np.array(
        [
            np.polynomial.polynomial.polyval2d(z, z.conj(), table)
            for table in tables.values()
        ]
    )
    products = (V * np.repeat(weights / 64, 32)) @ V.conj().T
    assert len(tables) == 47
    np.testing.assert_allclose(
        products, np.diag([1 / (d + 1) for d, _ in tables]), atol=1e-9
    )


def test_covers_share_does_not_overflow_on_numpy_integers():
    assert separable_share(np.int64(200), np.int64(100)) == 0.5


def test_pictures_with_equal_sums_are_not_told_apart_by_rounding():
    (f,), _ = data.make_letters("F")
    model = InvariantHONN().fit([f, f[:, ::-1]], ["F", "mirrored"])
    assert np.abs(model.decision_function([f, f[:, ::-1]])).max() < 1e-9


@pytest.mark.parametrize("letter", "BEHMN")
def test_a_picture_without_a_margin_is_refused(letter):
    (picture,), _ = data.make_letters(letter, font="DejaVuSans")
    cropped = picture[(picture > 0.5).any(axis=1)][:, (picture > 0.5).any(axis=0)]
    with pytest.raises(ValueError, match="margin"):
        MomentFeatures().fit_transform([cropped])


def test_overflow_is_reported():
    model = HigherOrderClassifier().fit(*data.make_logic("xor"))
    with pytest.raises(FloatingPointError, match="overflow"):
        model.predict([[1e200, 1e200]])

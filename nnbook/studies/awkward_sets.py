"""Small data sets of the kinds that readers bring, each as training and test examples."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.model_selection import train_test_split

from nnbook import data
from nnbook.studies.study import Examples

Rng = np.random.Generator
Make = Callable[..., Examples]
Source = Callable[[Rng], tuple[Examples, Examples]]
TEST_SIZE = 600


def real(load: Callable[[], Examples], stratified: bool = True) -> Source:
    """A data set, cut at random into two halves."""

    def source(rng: Rng) -> tuple[Examples, Examples]:
        X, y = load()
        X_train, X_test, y_train, y_test = train_test_split(
            X.reshape(len(X), -1).astype(float),
            y,
            test_size=0.5,
            stratify=y if stratified else None,
            random_state=rng.integers(2**31),
        )
        return (X_train, y_train), (X_test, y_test)

    return source


def drawn(N: int, make: Make, **options: Any) -> Source:
    """N training examples and many test examples, from `make(count, rng)`."""

    def source(rng: Rng) -> tuple[Examples, Examples]:
        X, y = make(N + TEST_SIZE, rng, **options)
        return (X[:N], y[:N]), (X[N:], y[N:])

    return source


def _bundled(load: Make, stratified: bool = True) -> Source:
    return real(partial(load, return_X_y=True), stratified)


def _eruptions() -> Examples:
    X = data.load_old_faithful()
    return X, X[:, 0] > 3


def _signal(
    N: int, rng: Rng, columns: int = 6, relevant: int = 3, noise: float = 0.3
) -> Examples:
    """Gaussian columns, and a target of variance 1 + noise² that is linear in a few."""
    X = rng.normal(size=(N, columns))
    return X, X[:, :relevant].sum(axis=1) / relevant**0.5 + rng.normal(0, noise, N)


def _skewed(N: int, rng: Rng) -> Examples:
    X, y = _signal(N, rng)
    return np.exp(X), y


def _mixed_units(N: int, rng: Rng) -> Examples:
    X = rng.random((N, 6))
    y = 2 * np.sin(np.pi * X[:, 0] * X[:, 1]) + 4 * (X[:, 2] - 0.5) ** 2 + X[:, 3]
    units, origins = [1e4, 1e-3, 1, 50, 1e6, 1], [0, 0, 2000, 0, 0, -273]
    return X * units + origins, y - 1.9 + rng.normal(0, 0.2, N)


def _replicated(N: int, rng: Rng) -> Examples:
    """Every run of a two-factor experiment, many times over."""
    X = np.c_[np.arange(N) % 4, np.arange(N) // 4 % 3].astype(float)
    means = np.array([[-2, 1, -1], [1, 2, -1], [2, -1, 1], [-1, -2, 1]])
    return X, np.resize(means.T, N) + rng.normal(0, 0.6, N)


def _marks(N: int, rng: Rng, share: float) -> Examples:
    flag = rng.random(N) < share
    return np.c_[rng.integers(0, 101, (N, 40)), flag].astype(float), flag


def _classes(make: Make, above: float = 0) -> Make:
    def classes(N: int, rng: Rng, **options: Any) -> Examples:
        X, y = make(N, rng, **options)
        return X, y > above

    return classes


def _moons(N: int, rng: Rng) -> Examples:
    return datasets.make_moons(N, noise=0.3, random_state=rng.integers(2**31))


def _groups(
    N: int,
    rng: Rng,
    columns: int,
    groups: int,
    apart: float = 6,
    draw: Callable[..., np.ndarray] = Rng.standard_normal,
) -> Examples:
    """Groups of unit spread, whose centres lie this far apart in random directions."""
    directions = np.linalg.qr(rng.normal(size=(columns, columns)))[0]
    corners = np.r_[directions, -directions][:groups] * apart / np.sqrt(2)
    y = np.arange(N) % groups
    return corners[y] + draw(rng, size=(N, columns)), y


def _student(rng: Rng, size: tuple[int, int]) -> np.ndarray:
    return rng.standard_t(3, size)


def _rounded(N: int, rng: Rng) -> Examples:
    X, y = _groups(N, rng, 2, 2)
    return X.round(), y


IRIS, WINE = real(data.load_iris), _bundled(datasets.load_wine)
CANCER = _bundled(datasets.load_breast_cancer)
DIGITS = _bundled(datasets.load_digits)

CLASSES: dict[str, Source] = {
    "iris": IRIS,
    "wine": WINE,
    "breast cancer": CANCER,
    "sonar": real(data.load_sonar),
    "8 × 8 digits": DIGITS,
    "tiny": drawn(24, _classes(_signal), columns=3),
    "replicated": drawn(60, _classes(_replicated)),
    "skewed": drawn(200, _classes(_skewed)),
    "noisy": drawn(200, _classes(_signal), columns=10, noise=1),
    "noisy moons": drawn(100, _moons),
    "wide": drawn(60, _groups, columns=150, groups=3, apart=5),
    "unbalanced": drawn(300, _classes(_signal, above=1.5), noise=0.5),
    "mixed units": drawn(300, _classes(_mixed_units)),
    "marks and a flag": drawn(200, _marks, share=0.2),
    "marks and a rare flag": drawn(400, _marks, share=0.04),
}
NUMBERS: dict[str, Source] = {
    "diabetes": _bundled(datasets.load_diabetes, stratified=False),
    "forecasts": real(partial(data.make_forecasts, 600), stratified=False),
    "tiny": drawn(16, _signal, columns=2, relevant=2, noise=0.5),
    "replicated": drawn(48, _replicated),
    "skewed": drawn(200, _skewed),
    "noisy": drawn(200, _signal, columns=10, noise=1.5),
    "wide": drawn(60, _signal, columns=100, relevant=10),
    "mixed units": drawn(300, _mixed_units),
}
GROUPS: dict[str, Source] = {
    "Old Faithful": real(_eruptions),
    "iris": IRIS,
    "wine": WINE,
    "tiny": drawn(20, _groups, columns=2, groups=2),
    "one Gaussian in 8 columns": drawn(300, _groups, columns=8, groups=1),
    "three groups in 12 columns": drawn(300, _groups, columns=12, groups=3, apart=10),
    "far apart": drawn(300, _groups, columns=2, groups=2, apart=1e4),
    "skewed": drawn(300, _groups, columns=1, groups=1, draw=Rng.lognormal),
    "heavy tails": drawn(300, _groups, columns=3, groups=2, apart=10, draw=_student),
    "rounded": drawn(300, _rounded),
}
TABLES: dict[str, Source] = {
    "iris": IRIS,
    "wine": WINE,
    "breast cancer": CANCER,
    "8 × 8 digits": DIGITS,
    "skewed": NUMBERS["skewed"],
    "wide": CLASSES["wide"],
    "mixed units": NUMBERS["mixed units"],
}

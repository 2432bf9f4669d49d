"""Bottleneck networks against principal components, on MNIST."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nnbook import Autoencoder, Eigenfaces
from nnbook.data import load_mnist
from nnbook.studies.study import Outcome, Row, Study, in_parallel, seeded

CODE = 10
MODELS = {
    "Linear": (
        Autoencoder(CODE, max_epochs=10),
        Row("replication", "100: the same subspace"),
    ),
    "tanh code": (
        Autoencoder(CODE, (), "tanh", max_epochs=10),
        Row("our reading", "“better”"),
    ),
    "Deep, 256–64–10": (
        Autoencoder(CODE, (256, 64), max_epochs=10),
        Row("our best", "“better”"),
    ),
}


def score(model: Any, seed: int, train: np.ndarray, test: np.ndarray) -> float:
    return seeded(model, seed).fit(train).score(test)


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    train = load_mnist("train", 300 if small else None)[0]
    test = load_mnist("test", 300 if small else None)[0]
    reference = Eigenfaces(CODE).fit(train).score(test)
    values = {}
    for row, (model, _) in MODELS.items():
        scores = in_parallel(score, [(model, seed, train, test) for seed in seeds])
        values[row] = [100 * value / reference for value in scores]
    return Outcome(values, {})


STUDY = Study(
    title="Bottleneck networks against principal components",
    quantity="Test error, % of PCA's",
    source=(
        "Baldi and Hornik (1989) for the linear network; for the others, the survey, "
        "with no figures"
    ),
    protocol=(
        "Every model has a code of ten numbers and learns from the 60,000 training "
        "digits, the networks for ten epochs with default settings. The figure is the "
        "mean squared reconstruction error on the 10,000 test digits, as a percentage "
        "of that of ten principal components."
    ),
    rows={name: row for name, (_, row) in MODELS.items()},
    seeds=range(4),
    measure=measure,
    digits=1,
)

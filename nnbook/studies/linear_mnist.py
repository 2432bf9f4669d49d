"""How well one layer of weighted sums reads MNIST."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from nnbook import Adaline, Perceptron
from nnbook.data import load_mnist
from nnbook.models.perceptron.estimators import StochasticApproximation
from nnbook.studies.study import Outcome, Row, Study, error_rate, in_parallel

MODELS = {
    "Adaline, squared loss": (Adaline(), Row("our reading", "12.0")),
    "Perceptron, last weights": (Perceptron(fallback="last"), Row("baseline")),
    "Tsypkin's rule, logistic loss": (
        StochasticApproximation(),
        Row("our best", "12.0"),
    ),
    "Perceptron, averaged weights": (Perceptron(), Row("our best", "12.0")),
}


def choose_epochs(model: Any, X: np.ndarray, y: np.ndarray, most: int) -> int:
    cut = len(X) * 5 // 6
    model = clone(model).set_params(max_epochs=most, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        scores = [model.score(X[cut:], y[cut:]) for _ in model.steps(X[:cut], y[:cut])]
    return int(np.argmax(scores)) + 1


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    train, test = load_mnist("train", 1200 if small else None), load_mnist("test")
    values, settings = {}, {}
    for row, (model, _) in MODELS.items():
        epochs = choose_epochs(model, *train, most=3 if small else 40)
        chosen = clone(model).set_params(max_epochs=epochs)
        jobs = [(chosen, seed, train, test) for seed in seeds]
        values[row], settings[row] = in_parallel(error_rate, jobs), {"epochs": epochs}
    return Outcome(values, settings)


STUDY = Study(
    title="A linear classifier on MNIST",
    quantity="Test error, %",
    source="LeCun, Bottou, Bengio and Haffner (1998)",
    protocol=(
        "Ten weighted sums of the 784 pixels, the largest winning. Each model has its "
        "default settings but for the number of epochs, at most 40, which is chosen by "
        "training on the first 50,000 training images and validating on the other "
        "10,000. It is then trained on all 60,000, once for each seed, and scored on "
        "the 10,000 test images. The seed sets the order of the examples."
    ),
    rows={name: row for name, (_, row) in MODELS.items()},
    seeds=range(5),
    measure=measure,
)

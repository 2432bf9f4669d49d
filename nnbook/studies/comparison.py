"""The protocol that puts every classifier of the book on the same pictures."""

import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer
from threadpoolctl import threadpool_limits

from nnbook import (
    Adaline,
    ConvNet,
    Eigenfaces,
    InvariantHONN,
    MLPClassifier,
    MomentFeatures,
    Neocognitron,
    Perceptron,
    PiSigmaClassifier,
    RBFClassifier,
)
from nnbook.models.convolution.estimators import distort
from nnbook.models.higher_order.estimators import HigherOrderClassifier
from nnbook.models.perceptron.estimators import StochasticApproximation
from nnbook.studies.robustness import accuracy, tolerance
from nnbook.studies.study import Outcome, in_parallel

Examples = tuple[np.ndarray, np.ndarray]
COMPONENTS = 39  # the most that forty photographs have
COPIES_EACH, COPIES_IN_ALL = 50, 10_000

PROTOCOL = (
    f"Every model has its default settings and no distorted copies. The polynomial "
    f"networks, and the nearest neighbour on eigenfaces, read {COMPONENTS} principal "
    f"components. Times are processor time, on one thread."
)


def contenders(seed: int = 0) -> dict[str, Any]:
    """Every classifier of the book, untrained, with its defaults, for stacks of images."""
    rows = FunctionTransformer(lambda X: X.reshape(len(X), -1))
    # As images of one column, the components share one scale.
    column = FunctionTransformer(lambda Z: Z[:, :, None])
    return {
        "nearest neighbour": make_pipeline(rows, KNeighborsClassifier(1)),
        "perceptron": Perceptron(random_state=seed),
        "Adaline": Adaline(random_state=seed),
        "logistic neuron": StochasticApproximation(random_state=seed),
        "MLP": MLPClassifier(random_state=seed),
        "eigenfaces": make_pipeline(Eigenfaces(COMPONENTS), KNeighborsClassifier(1)),
        "RBF": RBFClassifier(random_state=seed),
        "second order": make_pipeline(
            Eigenfaces(COMPONENTS), column, HigherOrderClassifier(random_state=seed)
        ),
        "pi-sigma": make_pipeline(
            Eigenfaces(COMPONENTS), column, PiSigmaClassifier(random_state=seed)
        ),
        "tied third order": InvariantHONN(),
        "moments": make_pipeline(MomentFeatures(), MLPClassifier(random_state=seed)),
        "neocognitron": Neocognitron(random_state=seed),
        "CNN": ConvNet(random_state=seed),
    }


class _NeocognitronWithCopies(Neocognitron):
    """It learns in one pass, so its distorted copies are made beforehand."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = np.asarray(X), np.asarray(y)
        rows = np.arange(min(COPIES_EACH * len(X), COPIES_IN_ALL)) % len(X)
        copies = distort(X[rows], 1, np.random.default_rng(self.random_state))
        return super().fit(np.r_[X, copies], np.r_[y, y[rows]])


def augmented(seed: int = 0) -> dict[str, Any]:
    """The two networks for pictures, with distortions that suit handwriting."""
    return {
        "neocognitron, augmented": _NeocognitronWithCopies(random_state=seed),
        "CNN, augmented": ConvNet(distortion=1, random_state=seed),
    }


def count_weights(model: Any) -> int:
    """How many numbers a trained model needs for its answers, stored examples included."""
    if isinstance(model, Pipeline | list):
        return sum(map(count_weights, model))
    if isinstance(model, KNeighborsClassifier):
        return model.n_samples_fit_ * model.n_features_in_
    if isinstance(model, np.ndarray):
        return model.size
    names = "layers_ stages_ top_ components_ mean_ weights_ bias_ W b C log_h"
    return sum(
        count_weights(getattr(model, name))
        for name in names.split()
        if hasattr(model, name)
    )


def costs(model: Any, train: Examples, test: Examples) -> dict[str, float]:
    """Train and test a model, and say what it achieved and what that took."""
    started = time.process_time()
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(*train)
    trained, right = time.process_time(), accuracy(model, *test)
    return {
        "accuracy, %": right,
        "training, s": round(trained - started, 4),
        "answer, µs": round(1e6 * (time.process_time() - trained) / len(test[1]), 1),
        "weights": count_weights(model),
    }


def _trial(
    name: str,
    seed: int,
    lessons: Sequence[Examples],
    main: int,
    test: Examples,
    changed: int,
) -> dict[str, Any]:
    model, learning, found = (contenders(seed) | augmented(seed))[name], [], {}
    with threadpool_limits(1):
        # A first run, so that compiling is not timed.
        costs(model, lessons[0], (test[0][:2], test[1][:2]))
        for k, lesson in enumerate(lessons):
            result = costs(model, lesson, test)
            learning.append(result["accuracy, %"])
            if k == main:
                curves = tolerance({name: model}, test[0][:changed], test[1][:changed])
                found = result | {label: by[name] for label, (_, by) in curves.items()}
    return found | {"learning": learning}


def compare(
    names: Iterable[str],
    splits: Mapping[int, tuple[Sequence[Examples], Examples]],
    main: int,
    changed: int,
) -> Outcome:
    """Each seed has lessons of growing size, and a test. `main` is the lesson reported.

    The settings hold every measurement, by model and then by quantity, one entry a seed.
    """
    names = list(names)
    jobs = [
        (name, seed, lessons, main, test, changed)
        for name in names
        for seed, (lessons, test) in splits.items()
    ]
    trials, measured = iter(in_parallel(_trial, jobs)), {}
    for name in names:
        runs = [next(trials) for _ in splits]
        measured[name] = {
            quantity: [run[quantity] for run in runs] for quantity in runs[0]
        }
    return Outcome({name: measured[name]["accuracy, %"] for name in names}, measured)

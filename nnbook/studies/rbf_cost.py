"""The time that a radial network and a multilayer perceptron need to reach one error."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nnbook import MLPClassifier, MLPRegressor, RBFClassifier, RBFRegressor
from nnbook.data import load_mnist, make_forecasts
from nnbook.studies.study import Outcome, Row, Study, first_good_run

TASKS = ("Forecasting", "Digits")
CENTRES = [round(25 * 2 ** (k / 2)) for k in range(14)]


def contest(
    radial: Any, layered: Any, X: Any, y: Any, score: float, seeds: Sequence[int]
) -> list[Any]:
    cut = len(X) * 2 // 3

    def good_enough(model: Any) -> bool:
        return model.score(X[cut:], y[cut:]) >= score

    growing: Callable[..., Any] = partial(
        first_good_run, parameter="n_centers", values=CENTRES
    )
    return [
        [
            search(model.set_params(random_state=seed), (X[:cut], y[:cut]), good_enough)
            for seed in seeds
        ]
        for search, model in [(growing, radial), (first_good_run, layered)]
    ]


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    series, digits = make_forecasts(1500), load_mnist("train", 300 if small else 15_000)
    if not small:
        for X, y in (series, digits):
            MLPRegressor(max_epochs=1).fit(X, y)  # compiles
    radial, layered = RBFRegressor(overlap=2, ridge=1e-8), MLPRegressor((64, 64))
    runs = contest(radial, layered, *series, 0.8 if small else 0.99, seeds)
    runs += contest(
        RBFClassifier(overlap=1, ridge=1e-3),
        MLPClassifier(),
        *digits,
        0.75 if small else 0.94,
        seeds,
    )
    values, settings = {}, {}
    for row, results in zip(STUDY.rows, runs, strict=True):
        values[row], sizes = zip(*results, strict=True)
        settings[row] = {"centres" if "RBF" in row else "epochs": sizes}
    return Outcome(values, settings)


STUDY = Study(
    title="The cost of a radial network",
    quantity="Training time, s",
    source="",
    protocol=(
        "Forecasting learns from 1,000 points of the Mackey–Glass series, and must "
        "explain 99% of the variance of the next 500. Digits learns from 10,000 MNIST "
        "training images, and must read 94% of the next 5,000. The RBF network has fixed "
        "overlap and ridge (2 and 10⁻⁸; 1 and 0.001), and grows by factors of √2 until "
        "it gets there. The MLP (64–64; 100) trains for ever more epochs, by the same "
        "factor. Only the successful run is timed, one run at a time."
    ),
    rows={
        f"{task}, {kind}": Row("measurement")
        for task in TASKS
        for kind in ("RBF", "MLP")
    },
    seeds=range(3),
    measure=measure,
    digits=3,
)

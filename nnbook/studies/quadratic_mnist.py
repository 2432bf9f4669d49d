"""Forty principal components and their products read MNIST."""

from functools import partial
from typing import Any

from sklearn.pipeline import Pipeline

from nnbook import Eigenfaces
from nnbook.models.higher_order.estimators import HigherOrderClassifier
from nnbook.studies.digits import PROTOCOL, Entry, measure_rows
from nnbook.studies.study import Row, Study


def quadratic(**settings: Any) -> Pipeline:
    return Pipeline(
        [("code", Eigenfaces(40)), ("layer", HigherOrderClassifier(2, **settings))]
    )


MODELS: dict[str, Entry] = {
    "No weight decay": (quadratic(max_epochs=15), [{}], Row("baseline", "3.3")),
    "With weight decay": (
        quadratic(max_epochs=30, learning_rate=0.003),
        [{"layer__weight_decay": decay} for decay in (0.03, 0.1, 0.3, 1)],
        Row("our best", "3.3"),
    ),
}

STUDY = Study(
    title="A second-order layer on MNIST",
    quantity="Test error, %",
    source="LeCun, Bottou, Bengio and Haffner (1998)",
    protocol=(
        "Forty principal components, each scaled to unit variance, their 820 products, "
        "and one softmax layer trained with Adam. The first row trains for 15 epochs with "
        "the default steps, which are smaller for the products. The second trains for 30 "
        "with a step of 0.003, and chooses a weight decay of 0.03, 0.1, 0.3 or 1. "
        f"{PROTOCOL}"
    ),
    rows={name: row for name, (_, _, row) in MODELS.items()},
    seeds=range(4),
    measure=partial(measure_rows, MODELS),
)

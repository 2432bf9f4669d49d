"""A thousand radial neurons read MNIST."""

from functools import partial

import numpy as np

from nnbook import RBFClassifier
from nnbook.models.self_learning.competitive import k_means, spread_centres
from nnbook.studies.digits import PROTOCOL, Entry, measure_rows
from nnbook.studies.study import Row, Study


class CentresByClass(RBFClassifier):
    """As in the paper, each class has a hundred centres, found among its own examples."""

    def _centres(
        self, X: np.ndarray, Y: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        classes = [X[member == 1] for member in Y.T]
        starts = [
            spread_centres(own[:1000], min(100, len(own)), rng) for own in classes
        ]
        return np.concatenate(
            [k_means(*pair, 10) for pair in zip(classes, starts, strict=True)]
        )


MODELS: dict[str, Entry] = {
    "k-means, then least squares": (
        CentresByClass(overlap=1),
        [{"ridge": ridge} for ridge in (0.001, 0.1)],
        Row("our reading", "3.6"),
    ),
    "The same, then tuned by gradient": (
        CentresByClass(
            overlap=1, ridge=0.1, training="tuning", batch_size=256, max_epochs=8
        ),
        [{"learning_rate": step} for step in (0.03, 0.1)],
        Row("our best", "3.6"),
    ),
}

STUDY = Study(
    title="1,000 radial neurons on MNIST",
    quantity="Test error, %",
    source="LeCun, Bottou, Bengio and Haffner (1998)",
    protocol=(
        "A hundred centres for each class, by k-means within the class, each as wide as "
        "the distance to its neighbours, and a linear layer. The first row chooses a "
        "ridge of 0.001 or 0.1. The second takes 0.1, then tunes centres, widths and "
        f"weights for eight epochs with a step of 0.03 or 0.1. {PROTOCOL}"
    ),
    rows={name: row for name, (_, _, row) in MODELS.items()},
    seeds=range(4),
    measure=partial(measure_rows, MODELS),
)

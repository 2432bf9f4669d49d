"""Chapter 9's network has no peer, so its baseline is the plain way to write it."""

from collections.abc import Iterator

import numpy as np

from benchmarks.race import Entrant, Race, accuracy, estimator, products
from nnbook import Neocognitron, data
from nnbook.models.neocognitron import TopStage
from nnbook.models.neocognitron.estimators import BATCH


def one_at_a_time(images: np.ndarray, y: np.ndarray, test: np.ndarray) -> Entrant:
    """Our stages, but each image passes through them, and competes, on its own."""

    def fit() -> tuple[Neocognitron, TopStage]:
        model = Neocognitron(random_state=0).fit(images[:400], y[:400])
        W = np.zeros((len(y), model.top_.W.shape[1]), np.float32)
        lengths, labels, count = np.ones(len(y)), np.zeros(len(y), int), 0
        for image, label in zip(images, y, strict=True):
            x = model.features([image])[0]
            cosines = W[:count] @ x / lengths[:count]
            cosines += model.margin * (1 - cosines) * (labels[:count] != label)
            if not count or labels[k := int(cosines.argmax())] != label:
                k, labels[count], count = count, label, count + 1
            W[k] += x
            lengths[k] = np.linalg.norm(W[k])
        return model, TopStage.of(W[:count], labels[:count], 10)

    def predict(fitted: tuple[Neocognitron, TopStage]) -> np.ndarray:
        model, top = fitted
        return np.array([top.respond(model.features([x]), True).argmax() for x in test])

    return Entrant(fit, predict)


def races() -> Iterator[Race]:
    test, labels = data.load_mnist("test", 1000)
    for count in (1000, 6000):
        train = data.load_mnist("train", count)
        ours = Neocognitron(random_state=0).fit(*train)
        planes, (cells, n) = len(ours.stages_[1].W), ours.top_.W.shape
        yield Race(
            "Neocognitron",
            f"{count:,} digits",
            estimator(ours, train, test),
            {"one image at a time": one_at_a_time(*train, test)},
            accuracy(labels),
            0.01,
            products(
                [(count * 196, 108, planes), (count, n, cells // 2 + BATCH // 2)], 1
            ),
            baseline=True,
        )

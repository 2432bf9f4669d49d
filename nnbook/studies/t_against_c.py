"""A third-order network tells T from C after one view of each."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nnbook import InvariantHONN, MLPClassifier
from nnbook.data import make_letters, random_views
from nnbook.studies.study import Outcome, Row, Study


def every_placement(
    images: np.ndarray, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each image's ink, at each quarter turn, in every place where it fits the frame."""
    views, names, side = [], [], images.shape[1]
    for image, label in zip(images, labels, strict=True):
        cropped = image[image.any(axis=1)][:, image.any(axis=0)]
        for turned in (np.rot90(cropped, k) for k in range(4)):
            spare = np.subtract(side, turned.shape)
            for top, left in np.ndindex(*spare + 1):
                views.append(
                    np.pad(turned, [(top, spare[0] - top), (left, spare[1] - left)])
                )
                names.append(label)
    return np.array(views), np.array(names)


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    letters = make_letters("TC", font="DejaVuSans", height=14)
    placed = [part[:: 50 if small else 1] for part in every_placement(*letters)]
    runs = []
    for seed in seeds:
        turned = random_views(*letters, 10 if small else 500, random_state=seed)
        models: list[Any] = [
            InvariantHONN().fit(*letters),
            MLPClassifier(random_state=seed).fit(*letters),
        ]
        runs.append(
            [
                100 * model.score(*views)
                for model in models
                for views in (placed, turned)
            ]
        )
    return Outcome(dict(zip(STUDY.rows, np.transpose(runs).tolist(), strict=True)), {})


STUDY = Study(
    title="T against C, from one view each",
    quantity="Test accuracy, %",
    source="Spirkovska and Reid (1994)",
    protocol=(
        "The letters are 14 pixels tall, in DejaVu Sans, on a 32 × 32 grid, and training "
        "sees one upright, centred view of each. One test is every shift that fits, at "
        "every quarter turn. The other is 1,000 views at any angle, a scale from 0.7 to "
        "1.4 and a shift of up to two pixels, drawn afresh for each seed. Both models "
        "have default settings; the number of bins was checked on other pairs of letters."
    ),
    rows={
        "Third order, shifts and quarter turns": Row(
            "our reading", "one view suffices"
        ),
        "Third order, any angle, scales 0.7 to 1.4": Row(
            "our reading", "one view suffices"
        ),
        "MLP, shifts and quarter turns": Row("baseline"),
        "MLP, any angle, scales 0.7 to 1.4": Row("baseline"),
    },
    seeds=range(5),
    measure=measure,
    digits=1,
)

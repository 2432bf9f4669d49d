"""What each part of the later neocognitron contributes, on validation digits."""

from collections.abc import Sequence

from nnbook import Neocognitron
from nnbook.data import load_mnist
from nnbook.studies.study import Outcome, Row, Study, error_rate, in_parallel

MODELS = {
    "Top stage on pixels": Neocognitron(0),
    "On the edge stage": Neocognitron(1),
    "On one grown stage (the defaults)": Neocognitron(2),
    "On two grown stages": Neocognitron(3, rivalry=0.8),
    "Defaults, but a fixed threshold of 0.68": Neocognitron(
        rivalry=0, recognition_threshold=0.68
    ),
    "Defaults, but no margin": Neocognitron(margin=0),
    "Defaults, but no interpolation": Neocognitron(interpolate=False),
}


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    X, y = load_mnist("train", 600 if small else None)
    size, cut = len(X) // 20, len(X) * 5 // 6
    lessons = [(X[seed * size :][:size], y[seed * size :][:size]) for seed in seeds]
    values = {
        row: in_parallel(
            error_rate,
            [
                (model, seed, lesson, (X[cut:], y[cut:]))
                for seed, lesson in zip(seeds, lessons, strict=True)
            ],
        )
        for row, model in MODELS.items()
    }
    return Outcome(values, {})


STUDY = Study(
    title="The parts of the neocognitron",
    quantity="Validation error, %",
    source="",
    protocol=(
        "Each seed learns its own 3,000 of MNIST's training images, and is scored on the "
        "last 10,000 training images, which also served to choose the defaults. The "
        "network with two grown stages has rivalry 0.8, which suited it better."
    ),
    rows=dict.fromkeys(MODELS, Row("measurement")),
    seeds=range(5),
    measure=measure,
)

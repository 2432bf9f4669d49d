"""Eigenfaces and a nearest neighbour recognise the ORL faces."""

from functools import partial
from itertools import product

from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from nnbook import Eigenfaces
from nnbook.studies.faces import PROTOCOL, Recogniser, measure_rows
from nnbook.studies.study import Row, Study


def recogniser(
    components: int, metric: str, reduction: int, variants: bool = False
) -> Recogniser:
    model = make_pipeline(
        Eigenfaces(components), KNeighborsClassifier(1, metric=metric)
    )
    return Recogniser(model, reduction, variants)


CANDIDATES = {
    "40 components, Euclidean distance": {"fixed": recogniser(40, "euclidean", 1)},
    "Components and distance chosen": {
        f"{components}, {metric}": recogniser(components, metric, 4)
        for components, metric in product((40, 80, 150), ("euclidean", "cosine"))
    },
    "The same, with shifted and mirrored copies": {
        f"{components}, {metric}": recogniser(components, metric, 4, variants=True)
        for components, metric in product((40, 80, 150), ("euclidean", "cosine"))
    },
}

STUDY = Study(
    title="Eigenfaces on the ORL faces",
    quantity="Test accuracy, %",
    source="Lawrence, Giles, Tsoi and Back (1997)",
    protocol=(
        f"{PROTOCOL} A test face takes the name of the nearest training face among the "
        "principal components. The first row uses the full-size images. The others use "
        "28 × 23, and choose 40, 80 or 150 components and Euclidean or cosine distance."
    ),
    rows=dict(
        zip(
            CANDIDATES,
            [
                Row("our reading", "89.5"),
                Row("our best", "89.5"),
                Row("our best", "89.5"),
            ],
            strict=True,
        )
    ),
    seeds=range(10),
    measure=partial(measure_rows, CANDIDATES),
    digits=1,
)

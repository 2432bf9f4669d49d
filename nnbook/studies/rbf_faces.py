"""A radial basis network recognises the ORL faces."""

from functools import partial

from nnbook import RBFClassifier
from nnbook.studies.faces import PROTOCOL, Recogniser, measure_rows
from nnbook.studies.study import Row, Study

CANDIDATES = {
    "Defaults, full-size images": {"fixed": Recogniser(RBFClassifier(), reduction=1)},
    "600 centres, shifted and mirrored copies": {
        f"overlap {overlap}": Recogniser(
            RBFClassifier(600, overlap=overlap, ridge=1e-3), variants=True
        )
        for overlap in (1, 2, 4)
    },
}

STUDY = Study(
    title="A radial basis network on the ORL faces",
    quantity="Test accuracy, %",
    source="Sing, Basu, Nasipuri and Kundu (2007)",
    protocol=(
        f"{PROTOCOL} The first row has a centre on each training photograph. The second "
        "sees ten variants of each at 28 × 23, finds 600 centres by k-means, and chooses "
        "an overlap of 1, 2 or 4."
    ),
    rows=dict(
        zip(CANDIDATES, [Row("baseline", "97.2"), Row("our best", "97.2")], strict=True)
    ),
    seeds=range(10),
    measure=partial(measure_rows, CANDIDATES),
    digits=1,
)

"""A convolutional network recognises the ORL faces."""

from functools import partial
from typing import Any

from nnbook import ConvNet
from nnbook.studies.faces import PROTOCOL, Recogniser, measure_rows
from nnbook.studies.study import Row, Study

TRAINING: dict[str, Any] = {
    "distortion": 0.3,
    "mirror": True,
    "label_smoothing": 0.4,
    "max_epochs": 100,
}
CANDIDATES = {
    "Defaults, full-size images": {"fixed": Recogniser(ConvNet(), reduction=1)},
    "One stage, distorted and mirrored": {
        f"kernel {side}, {pooling} pooling": Recogniser(
            ConvNet(16, 300, kernel=side, pooling=pooling, **TRAINING)
        )
        for side, pooling in [(5, "max"), (3, "average")]
    },
}
PUBLISHED = "98 (survey), 96.2 (1997)"

STUDY = Study(
    title="A convolutional network on the ORL faces",
    quantity="Test accuracy, %",
    source=("the survey, with no protocol; Lawrence, Giles, Tsoi and Back (1997)"),
    protocol=(
        f"{PROTOCOL} No other pictures are used. The second row sees the images at "
        "28 × 23, through 16 filters and 300 dense neurons, and trains for 100 epochs "
        "with label smoothing 0.4 and distortions of strength 0.3. Its candidates are "
        "5 × 5 filters with max pooling, and 3 × 3 with average pooling."
    ),
    rows=dict(
        zip(
            CANDIDATES,
            [Row("baseline", PUBLISHED), Row("our best", PUBLISHED)],
            strict=True,
        )
    ),
    seeds=range(10),
    measure=partial(measure_rows, CANDIDATES),
    digits=1,
)

"""A multilayer perceptron recognises the ORL faces."""

from functools import partial
from itertools import product

from nnbook import MLPClassifier
from nnbook.studies.faces import PROTOCOL, Recogniser, measure_rows
from nnbook.studies.study import Row, Study

CLASSICAL = MLPClassifier(
    30, "tanh", loss="squared", optimizer="momentum", learning_rate=0.1, max_epochs=300
)
CANDIDATES = {
    "30 tanh neurons, squared error": {"fixed": Recogniser(CLASSICAL)},
    "Defaults, full-size images": {"fixed": Recogniser(MLPClassifier(), reduction=1)},
    "300 neurons, shifted and mirrored copies": {
        f"{activation}, weight decay {decay}": Recogniser(
            MLPClassifier(
                300, activation, label_smoothing=0.1, weight_decay=decay, max_epochs=20
            ),
            variants=True,
        )
        for activation, decay in product(("relu", "tanh"), (0.3, 3))
    },
}
PUBLISHED = "93 typical, 98 best"

STUDY = Study(
    title="A multilayer perceptron on the ORL faces",
    quantity="Test accuracy, %",
    source="the survey, with no protocol",
    protocol=(
        f"{PROTOCOL} The first and last rows see the images at 28 × 23. The first is a "
        "network of the period, trained with momentum for 300 epochs. The second "
        "chooses its own number of epochs from the training photographs. The last trains "
        "for 20 epochs with Adam and label smoothing 0.1, on ten variants of each "
        "photograph; its candidates are ReLU or tanh, with weight decay 0.3 or 3."
    ),
    rows=dict(
        zip(
            CANDIDATES,
            [
                Row("baseline", PUBLISHED),
                Row("baseline", PUBLISHED),
                Row("our best", PUBLISHED),
            ],
            strict=True,
        )
    ),
    seeds=range(10),
    measure=partial(measure_rows, CANDIDATES),
    digits=1,
)

"""One hidden layer of 300 neurons reads MNIST."""

from functools import partial

from nnbook import MLPClassifier
from nnbook.studies.digits import PROTOCOL, Entry, measure_rows
from nnbook.studies.study import Row, Study

CLASSICAL = MLPClassifier(
    300, "tanh", loss="squared", optimizer="sgd", batch_size=32, max_epochs=20
)
MODERN = MLPClassifier(300, label_smoothing=0.1, max_epochs=30)
MODELS: dict[str, Entry] = {
    "tanh, squared error, plain descent": (
        CLASSICAL,
        [{"learning_rate": step} for step in (0.1, 0.5)],
        Row("our reading", "4.7"),
    ),
    "ReLU, cross-entropy, Adam": (
        MODERN,
        [{"weight_decay": decay} for decay in (0.1, 0.3)],
        Row("our best", "4.7"),
    ),
}


STUDY = Study(
    title="300 hidden neurons on MNIST",
    quantity="Test error, %",
    source="LeCun, Bottou, Bengio and Haffner (1998)",
    protocol=(
        "A 784–300–10 network on centred pixels, without distortions. The first row has "
        "sigmoid outputs and trains for 20 epochs in batches of 32, with a first step of "
        "0.1 or 0.5. The second trains for 30 epochs with label smoothing 0.1, and weight "
        f"decay 0.1 or 0.3. Both anneal the step. {PROTOCOL}"
    ),
    rows={name: row for name, (_, _, row) in MODELS.items()},
    seeds=range(4),
    measure=partial(measure_rows, MODELS),
)

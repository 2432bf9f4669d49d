"""A network with the layer sizes of LeNet-5 reads MNIST."""

from functools import partial

from nnbook import ConvNet
from nnbook.studies.digits import PROTOCOL, Entry, measure_rows
from nnbook.studies.study import Row, Study

MODELS: dict[str, Entry] = {
    "LeNet-5's sizes, no distortions": (
        ConvNet((6, 16), (120, 84), padding=(2, 0), max_epochs=30),
        [{"weight_decay": decay} for decay in (0.1, 0.4)],
        Row("our best", "0.95"),
    ),
}

STUDY = Study(
    title="LeNet-5's layer sizes on MNIST",
    quantity="Test error, %",
    source="LeCun, Bottou, Bengio and Haffner (1998)",
    protocol=(
        "Unlike the original, it has rectifiers, max pooling, a second stage that reads "
        "all six planes, and softmax outputs. It trains for 30 epochs with Adam, an "
        f"annealed step, label smoothing 0.1 and weight decay 0.1 or 0.4. {PROTOCOL}"
    ),
    rows={name: row for name, (_, _, row) in MODELS.items()},
    seeds=range(4),
    measure=partial(measure_rows, MODELS),
)

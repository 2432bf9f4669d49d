"""A wider convolutional network, trained on distorted digits, reads MNIST."""

from functools import partial

from nnbook import ConvNet
from nnbook.studies.digits import PROTOCOL, Entry, measure_rows
from nnbook.studies.study import Row, Study

MODELS: dict[str, Entry] = {
    "16 and 32 filters, 256 dense neurons": (
        ConvNet((16, 32), 256, padding=(2, 0), max_epochs=30),
        [{"distortion": strength} for strength in (0.7, 1)],
        Row("our best", "0.8 (1998), 0.4 (2003)"),
    ),
}

STUDY = Study(
    title="A convolutional network with distortions on MNIST",
    quantity="Test error, %",
    source=(
        "LeCun, Bottou, Bengio and Haffner (1998); Simard, Steinkraus and Platt (2003)"
    ),
    protocol=(
        "Two stages of 5 × 5 filters with max pooling, and one dense layer, trained for "
        "30 epochs with Adam, an annealed step, label smoothing 0.1 and weight decay "
        "0.1. Each image is distorted afresh whenever it is shown, at strength 0.7 or 1. "
        f"{PROTOCOL}"
    ),
    rows={name: row for name, (_, _, row) in MODELS.items()},
    seeds=range(4),
    measure=partial(measure_rows, MODELS),
)

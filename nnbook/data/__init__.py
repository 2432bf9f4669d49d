"""Data sets. `load_…` gives real data, `make_…` synthetic; nothing is downloaded."""

from nnbook.data.bundled import (
    load_faces,
    load_iris,
    load_mnist,
    load_old_faithful,
    load_photographs,
    load_sonar,
    split_faces,
)
from nnbook.data.checks import check_labels, check_table
from nnbook.data.distortions import (
    add_noise,
    add_stripes,
    add_variants,
    flip_bits,
    occlude,
    random_views,
    shrink,
    warp,
)
from nnbook.data.drawings import draw_strokes, make_line_digits
from nnbook.data.encoding import TableEncoder
from nnbook.data.examples import write_example_images, write_example_table
from nnbook.data.folder import load_image, load_images
from nnbook.data.ink import centre_ink
from nnbook.data.ridges import make_ridges
from nnbook.data.synthetic import (
    make_bits,
    make_clouds,
    make_forecasts,
    make_letters,
    make_logic,
    make_mackey_glass,
    make_patterns,
    make_spirals,
)
from nnbook.data.table import load_table

__all__ = [
    "TableEncoder",
    "add_noise",
    "add_stripes",
    "add_variants",
    "centre_ink",
    "check_labels",
    "check_table",
    "draw_strokes",
    "flip_bits",
    "load_faces",
    "load_image",
    "load_images",
    "load_iris",
    "load_mnist",
    "load_old_faithful",
    "load_photographs",
    "load_sonar",
    "load_table",
    "make_bits",
    "make_clouds",
    "make_forecasts",
    "make_letters",
    "make_line_digits",
    "make_logic",
    "make_mackey_glass",
    "make_patterns",
    "make_ridges",
    "make_spirals",
    "occlude",
    "random_views",
    "shrink",
    "split_faces",
    "warp",
    "write_example_images",
    "write_example_table",
]

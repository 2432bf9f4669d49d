"""Every study, by the name that reruns it, in the order of the book."""

from importlib import import_module

from nnbook.studies.study import Study

NAMES = [
    "linear_mnist",
    "old_faithful",
    "sonar",
    "mlp_mnist",
    "mlp_faces",
    "class_cost",
    "eigenfaces",
    "bottleneck",
    "component_cost",
    "rbf_mnist",
    "rbf_faces",
    "rbf_cost",
    "quadratic_mnist",
    "t_against_c",
    "moment_letters",
    "hebb_capacity",
    "water",
    "ridge_projection",
    "neocognitron_1980",
    "neocognitron_parts",
    "neocognitron_mnist",
    "lenet_mnist",
    "cnn_mnist",
    "cnn_faces",
    "compare_digits",
    "compare_faces",
    "defaults",
]
STUDIES: dict[str, Study] = {
    name: import_module(f"nnbook.studies.{name}").STUDY for name in NAMES
}

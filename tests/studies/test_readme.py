"""The README's table of results agrees with the records."""

import re

import numpy as np
import pytest

from nnbook.studies import STUDIES, recorded
from tests.project import ROOT

# For each line of the table, the study and the row behind its plain and its best result.
SOURCES = [
    [
        ("linear_mnist", "Adaline, squared loss"),
        ("linear_mnist", "Perceptron, averaged"),
    ],
    [("old_faithful", "Two Gaussians")],
    [("mlp_mnist", "tanh"), ("mlp_mnist", "ReLU")],
    [("mlp_faces", "30 tanh"), ("mlp_faces", "300 neurons")],
    [("eigenfaces", "40 components"), ("eigenfaces", "The same, with shifted")],
    [("rbf_mnist", "k-means"), ("rbf_mnist", "The same, then tuned")],
    [("rbf_faces", "Defaults"), ("rbf_faces", "600 centres")],
    [("quadratic_mnist", "No weight decay"), ("quadratic_mnist", "With weight decay")],
    [("t_against_c", "Third order, any angle")],
    [("water", "Random patterns: Hebb")],
    [
        ("water", "Random patterns: Molecules, copy"),
        ("water", "Random patterns: Molecules, tuned"),
    ],
    [("ridge_projection", "900")],
    [("neocognitron_mnist", "3,000"), ("neocognitron_mnist", "60,000")],
    [("lenet_mnist", "LeNet-5"), ("cnn_mnist", "16 and 32")],
    [("cnn_faces", "Defaults"), ("cnn_faces", "One stage")],
]


def numbers(text):
    return re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))


def table():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    section = readme.split("## What is in it")[1].split("\n## ")[0]
    lines = re.findall(r"^\|(.*)\|$", section, re.M)[2:]
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def test_every_line_has_a_source():
    assert len(table()) == len(SOURCES)


@pytest.mark.parametrize("line", range(len(SOURCES)))
def test_the_figures_are_those_of_the_records(line):
    *_, plain, best, published = table()[line]
    cited = []
    for cell, (name, start) in zip(
        filter(None, (plain, best)), SOURCES[line], strict=True
    ):
        (row,) = (row for row in STUDIES[name].rows if row.startswith(start))
        printed = numbers(cell)[0]
        decimals = len(printed.partition(".")[2])
        assert printed == f"{np.mean(recorded(name)['values'][row]):.{decimals}f}", cell
        cited += numbers(STUDIES[name].rows[row].published)
    assert set(numbers(published)) <= set(cited)

from pathlib import Path

import numpy as np
import pytest

from nnbook import show_scores, show_source, show_table
from nnbook.display import text
from nnbook.models.higher_order import PiSigma
from nnbook.models.perceptron import rules


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(text, "display", lambda output: outputs.append(output.data))
    return outputs


def test_a_rule_is_shown_as_it_stands_in_its_file(shown):
    show_source(rules.perceptron_epoch)
    code = shown[0].removeprefix("````python\n").removesuffix("````")
    assert code.startswith("def perceptron_epoch")
    assert code.endswith("return alpha\n")
    assert code in Path(rules.__file__).read_text(encoding="utf-8")


def test_a_method_comes_with_its_class_and_the_methods_that_it_uses(shown):
    show_source(PiSigma.forward)
    scope = {"np": np}
    exec(shown[0].strip("`").removeprefix("python"), scope)
    layer = scope["PiSigma"](np.eye(2), np.ones(2))
    assert layer.forward(np.array([[2.0, 3.0]])).tolist() == [[12]]
    assert not hasattr(layer, "gradients")


def test_a_readers_own_function_is_shown_too(shown):
    def mine(x):
        return Path(x)

    show_source(mine)
    assert shown == ["````python\ndef mine(x):\n    return Path(x)\n````"]


def test_text_in_a_table_stays_text(shown):
    show_table({"<b>": ["<script>"]})
    assert "&lt;script&gt;" in shown[0]
    assert "<b>" not in shown[0]


def test_scores_show_the_mean_and_spread_of_each_quantity(shown):
    show_scores({"m": [[1, 10], [3, 10]]}, "first", "second")
    assert "2.0\xa0±\xa01.4" in shown[0]
    assert "10.0\xa0±\xa00.0" in shown[0]

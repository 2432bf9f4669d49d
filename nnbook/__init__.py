"""The classical neural networks of pattern recognition, as the book shows them."""

import re
from pathlib import Path

from nnbook._lazy import lazy

# The names are listed in __init__.pyi. Each is imported when first used, so that a
# script that only trains a model never loads matplotlib or IPython.
_stub = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_names_in: dict[str, str] = {}
for _home, _name in re.findall(r"from \.(\S*) import \W*(\w+)", _stub):
    _names_in[_home] = f"{_names_in.get(_home, '')} {_name}"

__getattr__, __dir__, __all__ = lazy(__name__, **_names_in)

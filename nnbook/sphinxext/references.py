"""The bibliography's entries in Markdown, for readers outside the built book."""

import re
from functools import cache
from pathlib import Path

from pybtex.backends import markdown
from pybtex.database import parse_string
from pybtex.style.formatting.plain import Style

SOURCE = "references.bib"


class _Markdown(markdown.Backend):
    """Escapes no brackets, since some notebook programs take `\\(` for a formula."""

    def format_str(self, text: str) -> str:
        return re.sub(r"[*_$<`]", r"\\\g<0>", text)


def read_references(folder: Path) -> dict[str, str]:
    """Each entry by its key, in the book's order."""
    return _formatted((folder / SOURCE).read_text(encoding="utf-8"))


@cache
def _formatted(text: str) -> dict[str, str]:
    entries = Style().format_bibliography(parse_string(text, "bibtex"))
    return {e.key: " ".join(e.text.render(_Markdown()).split()) for e in entries}

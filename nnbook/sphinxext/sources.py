"""One source for two readers: JupyterLab shows it as it is, and Sphinx sees it changed.

JupyterLab reads one file at a time, and knows neither the bibliography nor Sphinx's own
directives. So a citation is written as a link, and what only the build can fill in is
put in a comment, with a stand-in after it.
"""

import json
import re

from sphinx.application import Sphinx

CITATION = re.compile(r"\[(?P<text>[^\[\]]+)\]\(bibliography\.md#(?P<key>[^)]+)\)")
STAND_IN = re.compile(
    r"<!-- In the book:\n(?P<book>.*?)\n-->\n"
    r"(?P<stand_in>.*?)<!-- End of the stand-in\. -->",
    re.DOTALL,
)
# These make JupyterLab count as the book does.
NUMBERING = re.compile(r"\A---\n.*?\n---\n+|^:enumerated: \w+\n", re.DOTALL | re.M)


def for_sphinx(text: str) -> str:
    text = STAND_IN.sub(r"\g<book>", NUMBERING.sub("", text))
    return CITATION.sub(r"\g<text> {cite}`\g<key>`", text)


def adapt_source(app: Sphinx, page: str, source: list[str]) -> None:
    if not str(app.env.doc2path(page)).endswith(".ipynb"):
        source[0] = for_sphinx(source[0])
        return
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = for_sphinx("".join(cell["source"]))
    source[0] = json.dumps(notebook)

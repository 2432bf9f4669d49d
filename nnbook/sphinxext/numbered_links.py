"""Links such as [Exercise 2.6](02_perceptron.ipynb#ex-label), and a check of each number.

JupyterLab cannot look a number up in another file, so the link's text must hold it.
"""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

NUMBER = re.compile(r"\d+\.\d+")


def note_links(app: Sphinx, doctree: nodes.document) -> None:
    """Let a link end at any label, as it can at a heading, and keep the numbered ones."""
    metadata = app.env.metadata[app.env.docname]
    slugs = metadata.setdefault("myst_slugs", {})
    for anchor in doctree.ids:
        slugs.setdefault(anchor.removeprefix("equation-"), (None, anchor, ""))
    metadata["numbered_links"] = [
        (number[0], link["reftarget"], link["reftargetid"])
        for link in doctree.findall(addnodes.pending_xref)
        if link.get("refdomain") == "doc" and (number := NUMBER.search(link.astext()))
    ]


def _number(env: BuildEnvironment, page: str, slug: str | None) -> str:
    _, anchor, _ = env.metadata[page].get("myst_slugs", {}).get(slug, (None, "", ""))
    numbers = env.toc_secnumbers.get(page, {}).get(f"#{anchor}", ())
    for of_one_kind in env.toc_fignumbers.get(page, {}).values():
        numbers = of_one_kind.get(anchor, numbers)
    return ".".join(map(str, numbers))


def check_numbers(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Look at every page, since an edit to one may renumber what another refers to."""
    for page in sorted(env.found_docs):
        for written, target, slug in env.metadata[page].get("numbered_links", []):
            if written != (number := _number(env, target, slug)):
                logging.getLogger(__name__).warning(
                    f"The link to {target}#{slug or ''} says {written}, "
                    f"but the book's number is {number or 'none'}",
                    location=page,
                )
    return []  # of pages to write again

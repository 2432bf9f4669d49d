"""Binder and Colab buttons, where the repository's address is known.

Colab opens one file and installs nothing, and the committed notebooks cannot know where
they will be hosted. So the build writes plain copies that begin by installing nnbook, and
the button opens those from the branch that holds the published book.
"""

import os
import re
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from nnbook.sphinxext.plain import plain_notebook

PUBLISHED_BRANCH = "gh-pages"
COLAB = "https://colab.research.google.com"


def repository_url() -> str | None:
    url = os.environ.get("NNBOOK_REPO_URL")
    if not url and (name := os.environ.get("GITHUB_REPOSITORY")):
        url = f"https://github.com/{name}"
    if url and not re.fullmatch(r"https://[\w.:-]+(/[\w.~-]+){2,}/?", url):
        raise ConfigError(
            f"NNBOOK_REPO_URL must look like https://github.com/owner/name, not {url!r}."
        )
    return url.rstrip("/").removesuffix(".git") if url else None


def configure_buttons(app: Sphinx, config: Config) -> None:
    if (url := repository_url()) is None:
        return
    config.html_theme_options.update(repository_url=url, repository_branch="main")
    config.html_theme_options["launch_buttons"].update(
        binderhub_url="https://mybinder.org",
        colab_url=COLAB if url.startswith("https://github.com/") else "",
        notebook_interface="jupyterlab",
    )


def write_colab_copy(source: Path, target: Path, url: str) -> None:
    notebook = plain_notebook(source)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(f"%pip install -q git+{url}"))
    target.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, target)


def point_colab_at_copy(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    for group in context.get("header_buttons", []):
        for button in group.get("buttons", []):
            if button.get("url", "").startswith(COLAB):
                copy = f"colab/{page}.ipynb"
                url = app.config.html_theme_options["repository_url"]
                write_colab_copy(Path(app.env.doc2path(page)), app.outdir / copy, url)
                repository = button["url"].partition("/blob/")[0]
                button["url"] = f"{repository}/blob/{PUBLISHED_BRANCH}/{copy}"

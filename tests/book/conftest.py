import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from nnbook.export.pdf import find_chromium
from tests.project import ROOT


def unavailable(reason):
    (pytest.fail if os.environ.get("NNBOOK_REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    if not (program := find_chromium()):
        unavailable("none of Chromium, Chrome and Edge is installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1400, "height": 1000}) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def built_book():
    folder = ROOT / "_build" / "html"
    if not (folder / "index.html").exists():
        unavailable("the book is not built; see the README")
    return folder


@pytest.fixture(scope="session")
def site(built_book):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Quiet, directory=built_book)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()

"""Printing the built book with Chromium."""

import os
import shutil
import sys
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote
from uuid import uuid4

from playwright.sync_api import Page, sync_playwright
from pypdf import PdfReader

from nnbook.export.one_page import one_page, reading_order

COMMANDS = (
    *(
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "chrome",
    ),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
)
MACOS_APPS = ("Chromium", "Google Chrome", "Microsoft Edge")
MACOS_FOLDERS = ("/Applications", "~/Applications")
WINDOWS_PROGRAMS = (
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")  # variables
FILL_IN_PAGE_NUMBERS = """numbers => {
    for (const link of document.querySelectorAll("nav a"))
        link.dataset.page = numbers[link.getAttribute("href").slice(1)];
}"""


def _usual_places() -> list[Path]:
    """Where installers put a browser without adding it to PATH."""
    if sys.platform == "darwin":
        return [
            Path(folder, f"{app}.app/Contents/MacOS/{app}").expanduser()
            for app in MACOS_APPS
            for folder in MACOS_FOLDERS
        ]
    folders = [os.environ[name] for name in WINDOWS_FOLDERS if name in os.environ]
    return [Path(folder, program) for program in WINDOWS_PROGRAMS for folder in folders]


def find_chromium() -> str | None:
    """The path of Chromium, Chrome or Edge, if one is installed."""
    programs = (*COMMANDS, *map(str, _usual_places()))
    return next(filter(None, map(shutil.which, programs)), None)


def _print(page: Page) -> bytes:
    return page.pdf(
        prefer_css_page_size=True, print_background=True, outline=True, tagged=True
    )


def page_numbers(pdf: PdfReader) -> dict[str, int]:
    """The page, from 1, of each anchor to which something links."""
    return {
        unquote(name.removeprefix("/")): index + 1
        for name, place in pdf.named_destinations.items()
        if (index := pdf.get_destination_page_number(place)) is not None
    }


def print_pages(pages: list[Path], page: Page) -> bytes:
    # Beside the pages, for their links. Closed, or Windows would not let the browser in.
    joined = pages[0].resolve().with_name(f"{uuid4().hex}.html")
    try:
        joined.write_text(one_page(pages), encoding="utf-8")
        page.goto(joined.as_uri(), timeout=0)
    finally:
        joined.unlink(missing_ok=True)
    page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready)")
    # Only a first printing can tell on which page each section falls.
    page.evaluate(FILL_IN_PAGE_NUMBERS, page_numbers(PdfReader(BytesIO(_print(page)))))
    return _print(page)


def export_pdf(site: Path, target: Path) -> None:
    if not (first := site / "chapters" / "intro.html").exists():
        raise FileNotFoundError(f"{first} is missing. Build the book first.")
    if not (program := find_chromium()):
        raise FileNotFoundError("The PDF needs Chromium, Chrome or Edge. Install one.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        pdf = print_pages(list(reading_order(first)), browser.new_page())
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(pdf)

"""Export the book: as a PDF, as handouts without solutions, or as figures in SVG.

For authors, `refresh` rewrites the files in chapters/ that are made from others.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from nnbook.export.figures import export_figures
from nnbook.export.handouts import export_handouts
from nnbook.export.pdf import export_pdf
from nnbook.export.record import fresh_record
from nnbook.export.stand_ins import fresh_pages
from nnbook.notebooks import chapter_number

JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"


def build_book() -> None:
    options = ["--warningiserror", "--nitpick", "--keep-going"]
    command = [sys.executable, "-c", JUPYTER_BOOK, "build", ".", *options]
    if subprocess.run(command).returncode:
        sys.exit("The book did not build, so there is nothing to print.")


def refresh(chapters: list[Path]) -> None:
    for path, text in [fresh_record(chapters), *fresh_pages(Path())]:
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"Rewrote {path}")


def main() -> None:
    parser = argparse.ArgumentParser("python -m nnbook.export", description=__doc__)
    parser.add_argument("what", choices=["pdf", "handouts", "figures", "refresh"])
    parser.add_argument(
        "chapters",
        nargs="*",
        type=int,
        help="for handouts and figures, the chapters' numbers (default: all)",
    )
    options = parser.parse_args()
    book = {chapter_number(p): p for p in sorted(Path("chapters").glob("[0-9]*.ipynb"))}
    if not book:
        parser.error("run this in the book's folder, the one that holds chapters/")
    if unknown := set(options.chapters) - set(book):
        parser.error(f"there is no chapter {min(unknown)}")
    chosen = [book[number] for number in options.chapters or book]
    target = Path("_build", options.what)
    try:
        if options.what == "handouts":
            export_handouts(chosen, target)
        elif options.what == "figures":
            export_figures(chosen, target)
        elif options.chapters:
            parser.error(f"{options.what} takes every chapter")
        elif options.what == "refresh":
            refresh(chosen)
            return
        else:
            build_book()
            export_pdf(Path("_build", "html"), target := target / "nnbook.pdf")
    except (FileNotFoundError, FileExistsError, ValueError) as error:
        parser.exit(1, f"{error}\n")
    print(f"Written to {target}")


if __name__ == "__main__":
    main()

"""Run each chapter as a reader does, and time it and its sliders."""

import argparse
import json
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from tabulate import tabulate
from tqdm import tqdm

from benchmarks.machine import announce_machine
from nnbook.notebooks import chapter_number

CHAPTERS = sorted((Path(__file__).parent.parent / "chapters").glob("[0-9]*.ipynb"))

# For each figure, the median time to redraw over the ends and middle of its sliders.
MEASURE = """
import gc, json, resource, statistics, time, timeit
from nnbook.display.widget import LiveFigure

finished, redraws = time.time(), {}
for figure in [thing for thing in gc.get_objects() if type(thing) is LiveFigure]:
    times = []
    for slider in figure.sliders:
        for slider.index in (0, len(slider.options) // 2, len(slider.options) - 1):
            times.append(timeit.timeit(lambda: figure.refresh(None), number=1))
    redraws[figure.frames.description] = round(1000 * statistics.median(times))
kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([finished, kilobytes, redraws]))
"""


def row(chapter: Path) -> list[object]:
    notebook = nbformat.read(chapter, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(MEASURE))
    started = time.time()
    NotebookClient(notebook, timeout=600, store_widget_state=False).execute()
    finished, kilobytes, redraws = json.loads(notebook.cells[-1].outputs[-1].text)
    slowest_first = ", ".join(map(str, sorted(redraws.values(), reverse=True)))
    return [chapter.stem, round(finished - started), kilobytes // 1024, slowest_first]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.book", description=__doc__)
    parser.add_argument("numbers", nargs="*", type=int, help="default: every chapter")
    numbers = parser.parse_args().numbers
    announce_machine()
    chosen = [c for c in CHAPTERS if chapter_number(c) in numbers or not numbers]
    rows = [row(chapter) for chapter in tqdm(chosen, leave=False)]
    headings = ["Chapter", "Run All, s", "Peak, MB", "Each figure's redraw, ms"]
    print(tabulate(rows, headings, tablefmt="github"))


if __name__ == "__main__":
    main()

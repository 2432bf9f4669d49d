"""Writing down what a study measured, and reading it back for the book."""

import json
import math
import platform
import re
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from joblib import cpu_count
from tabulate import tabulate

from nnbook.data import load_images
from nnbook.studies.catalogue import STUDIES
from nnbook.studies.drift import without_times
from nnbook.studies.fingerprints import taking_fingerprints
from nnbook.studies.study import Outcome, Study, jobs_at_once, mean_and_spread

RECORDED = Path(__file__).parent / "recorded"
SMALL_SEEDS = 2


def _rounded(study: Study, outcome: Outcome) -> dict[str, list[float]]:
    rows = zip(study.rows, outcome.values, strict=True)
    return {row: np.round(np.asarray(values), 6).tolist() for row, values in rows}


def _run_small(study: Study, *own_data: np.ndarray) -> tuple[Outcome, dict[str, Any]]:
    """A small run's outcome, and the part of it that any machine should repeat."""
    with taking_fingerprints() as fingerprints:
        outcome = study.measure(list(study.seeds[:SMALL_SEEDS]), True, *own_data)
    results = {study.quantity: _rounded(study, outcome), "settings": outcome.settings}
    return outcome, {"results": without_times(results), "fingerprints": fingerprints}


def run_and_record(
    name: str, folder: Path = RECORDED, small: bool = False, images: Path | None = None
) -> None:
    """Run a study and write NAME.json.

    Every record also holds the study's small run, so that the tests can tell when the
    code that made it has changed.
    """
    if (small or images) and folder.resolve() == RECORDED.resolve():
        raise ValueError(
            "A small run, or one on other images, must not replace the book's record. "
            "Name another folder for the output."
        )
    folder.mkdir(parents=True, exist_ok=True)
    study = STUDIES[name]
    if images and not study.image_shape:
        raise ValueError(f"The study {name} does not take a folder of images.")
    own_data = [load_images(images, study.image_shape)[0]] if images else []
    seeds = list(study.seeds[:SMALL_SEEDS] if small else study.seeds)
    jobs_at_once.clear()
    started = time.perf_counter()
    outcome, small_run = _run_small(study, *own_data)
    if not small:
        started = time.perf_counter()
        outcome = study.measure(seeds, False, *own_data)
    record = {
        "protocol": study.protocol,
        "small": small,
        **({"images": images.name} if images else {}),
        "seeds": seeds,
        "quantity": study.quantity,
        "values": _rounded(study, outcome),
        "settings": outcome.settings,
        "seconds": math.ceil(time.perf_counter() - started),
        "cores": min(max(jobs_at_once, default=1), cpu_count()),
        "versions": {"python": platform.python_version()}
        | {library: version(library) for library in ("numpy", "scipy", "numba")},
        "small run": small_run,
    }
    text = json.dumps(record, indent=1, ensure_ascii=False) + "\n"
    text = re.sub(r"(?<=[\[\d,])\n +(?=[-\d\]])", " ", text)  # a list of numbers a line
    (folder / f"{name}.json").write_text(text, encoding="utf-8")


def recorded(name: str, folder: Path = RECORDED) -> dict[str, Any]:
    """A study's record. Its "values" hold, for each row, one result a seed."""
    if name not in STUDIES:
        raise ValueError(f"No study is named {name!r}. There are {', '.join(STUDIES)}.")
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def recorded_means(name: str) -> np.ndarray:
    """The mean over the seeds, for each row of a study's record."""
    return np.array([np.mean(values) for values in recorded(name)["values"].values()])


def report(name: str, protocol: bool = False, folder: Path = RECORDED) -> str:
    """The record as Markdown: each row beside its published figure."""
    record, study = recorded(name, folder), STUDIES[name]
    table = {study.quantity: list(study.rows)}
    if study.source:
        table["Kind"] = [row.kind for row in study.rows.values()]
        table["Published"] = [row.published or "–" for row in study.rows.values()]
    table["Measured"] = [
        mean_and_spread(record["values"][row], study.digits) for row in study.rows
    ]
    source = f" Published figures: {study.source}." if study.source else ""
    cores = "one core" if record["cores"] == 1 else f"{record['cores']} cores"
    parts = [
        tabulate(table, "keys", tablefmt="github", disable_numparse=True),
        f"*Recorded result*: mean ± standard deviation over {len(record['seeds'])} "
        f"seeds.{source} To repeat it, run `python -m nnbook.studies {name}`, which "
        f"took {record['seconds']:,} s on {cores}.",
    ]
    if protocol:
        parts.append(f"**Protocol.** {record['protocol']}")
    return "\n\n".join(parts)

"""Rerun studies, and record their protocol, seeds and results."""

import argparse
import io
import os
import sys
from pathlib import Path

from joblib import parallel_config

from nnbook._kernels.threads import usable_cores
from nnbook.studies import STUDIES, report, run_and_record
from nnbook.studies.records import RECORDED


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows has no "−" or "σ"
    parser = argparse.ArgumentParser("python -m nnbook.studies", description=__doc__)
    parser.add_argument("names", nargs="+", choices=[*STUDIES, "all"])
    parser.add_argument(
        "--output",
        type=Path,
        default=RECORDED,
        metavar="FOLDER",
        help="where to write NAME.json (default: over the record that the book shows)",
    )
    parser.add_argument(
        "--jobs",
        type=int,
        default=min(2, usable_cores()),
        help="how many runs at once (default: %(default)s)",
    )
    parser.add_argument(
        "--images",
        type=Path,
        metavar="FOLDER",
        help="for the water study: use these images, and needs --output",
    )
    options = parser.parse_args()
    os.environ["TQDM_DISABLE"] = "1"  # for the workers; this process keeps its bar
    for name in STUDIES if "all" in options.names else options.names:
        with parallel_config(n_jobs=options.jobs):
            run_and_record(name, options.output, images=options.images)
        print(f"# {STUDIES[name].title}\n\n{report(name, True, options.output)}\n")


if __name__ == "__main__":
    main()

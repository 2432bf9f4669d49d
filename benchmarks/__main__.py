"""Time each model beside its fastest peer, and print the table of docs/performance.md."""

import argparse
import math
import warnings
from importlib import import_module
from statistics import geometric_mean

from sklearn.exceptions import ConvergenceWarning
from tabulate import tabulate
from tqdm import tqdm

from benchmarks.machine import announce_machine
from benchmarks.race import Race, run, seconds

CHAPTERS = [
    "perceptron",
    "self_learning",
    "backpropagation",
    "eigenfaces",
    "radial_basis",
    "higher_order",
    "hopfield",
    "neocognitron",
    "convolution",
]
HEADINGS = [
    "Model",
    "Job",
    "Fastest peer",
    "Quality, ours / peer's",
    "Fit, ms",
    "Fit ×",
    "Predict ×",
    "In BLAS",
    "Peak MB, ours / peer's",
]


def times(ratio: float) -> str:
    """Rounded down, so that no ratio seems to meet a goal that it misses."""
    places = 1 if ratio >= 3 else 2 if ratio >= 0.1 else 3
    return f"{math.floor(ratio * 10**places) / 10**places:.{places}f}"


def row(race: Race) -> tuple[list[str], float | None]:
    """The race's line of the table, and its ratio for training if that counts."""
    ours, peers = run(race)
    name = min(peers, key=lambda name: peers[name].fit + peers[name].predict)
    fit = min(peer.fit for peer in peers.values()) / ours.fit
    predict = min(peer.predict for peer in peers.values()) / ours.predict
    equal = ours.quality >= peers[name].quality - race.tolerance
    ratios = [times(fit), times(predict)] if equal else ["worse quality"] * 2
    floor = min(seconds(race.shared) for _ in range(3)) if race.shared else None
    # PyTorch's memory is hidden from tracemalloc.
    theirs = "–" if name == "PyTorch" else f"{peers[name].peak / 1e6:.1f}"
    return [
        *(race.model, race.job, name),
        f"{ours.quality:.4g} / {peers[name].quality:.4g}",
        f"{1000 * ours.fit:,.2f}",
        *ratios,
        f"{floor / ours.fit:.0%}" if floor else "",
        f"{ours.peak / 1e6:.1f} / {theirs}",
    ], fit if equal and not race.baseline else None


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CHAPTERS, default=CHAPTERS)
    chapters = parser.parse_args().only
    announce_machine()
    warnings.simplefilter("ignore", ConvergenceWarning)  # epochs are fixed on purpose
    races = [
        race
        for chapter in chapters
        for race in import_module(f"benchmarks.{chapter}").races()
    ]
    rows, ratios = zip(*map(row, tqdm(races, leave=False)), strict=True)
    print(tabulate(rows, HEADINGS, tablefmt="github", disable_numparse=True))
    if counted := [ratio for ratio in ratios if ratio]:
        print(
            f"\nTraining against a peer: geometric mean {geometric_mean(counted):.1f}×, "
            f"and {sum(ratio >= 2 for ratio in counted)} of {len(counted)} rows reach 2×."
        )


if __name__ == "__main__":
    main()

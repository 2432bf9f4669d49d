"""The "water" network against its controls, on ridges and on random patterns."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from sklearn.base import clone

from nnbook import Hopfield, WaterHopfield
from nnbook.data import flip_bits, make_patterns, make_ridges
from nnbook.models.hopfield.rules import overlap
from nnbook.studies.study import Outcome, Row, Study, each_seed, seeded

SHAPE = (60, 40)
LOADS = (5, 10, 15, 20, 30, 50, 100, 200, 420, 450)
# On random patterns, Hebb's rule holds about as many as the authors' plain network did.
RANDOM_LOADS = (50, 100, 150, 200, *range(240, 381, 20), 420, 450)
RANDOM = "Random patterns: "
VALIDATION_SEEDS = (100, 101)
CONDITIONS = list(product((0, 0.02, 0.04), ("async", "sync")))
PROBES = 20
SUCCESS = 0.98  # the overlap with 1% of the pixels wrong
CLAIM = Row("our reading", "420 to 450")


class Task(NamedTuple):
    draw: Callable[[int], np.ndarray]  # the patterns for a seed
    loads: Sequence[int]


def deep(structure: str, **settings: object) -> WaterHopfield:
    model = WaterHopfield(
        structure, placement="random", orientation=None, bond=3, layers=10
    )
    return model.set_params(**settings)


CANDIDATES = {
    f"{depth}, {reading}, kⱼ/k₀ = {ratio}": clone(model).set_params(
        reading=reading, k0=min(1, 1 / ratio), kj=min(1, ratio)
    )
    for depth, model in [("plain", WaterHopfield()), ("deep", deep("molecules"))]
    for reading in ("copy", "bond")
    for ratio in (0.3, 1, 3, 10, 30)
}
MODELS: dict[str, tuple[Hopfield | None, Row]] = {
    "Hebb": (Hopfield("hebb"), Row("baseline", "240 to 290")),
    "Molecules, copy": (WaterHopfield(), CLAIM),
    "Molecules, bond": (WaterHopfield(reading="bond"), CLAIM),
    "Deep molecules, copy": (deep("molecules"), CLAIM),
    "Deep molecules, bond": (deep("molecules", reading="bond"), CLAIM),
    "Deep molecules, one-way": (deep("molecules", two_way=False), CLAIM),
    "Deep molecules, k₀ = 0.1": (deep("molecules", k0=0.1), CLAIM),
    "Molecules, tuned": (None, CLAIM),  # the best of the candidates
    "Snowflakes": (WaterHopfield("snowflakes"), Row("baseline")),
    "Deep snowdrifts, free": (
        deep("snowflakes", placement="drifts", radial=False),
        Row("baseline"),
    ),
    "Deep molecules, scrambled": (deep("molecules", scrambled=True), Row("baseline")),
    "Scrambled, k₀ = 0.1": (deep("molecules", scrambled=True, k0=0.1), Row("baseline")),
    "Storkey": (Hopfield("storkey"), Row("baseline")),
    "Projection": (Hopfield("projection"), Row("baseline")),
}


def success_rates(model: Hopfield, stored: np.ndarray, seed: int) -> list[float]:
    """The percentage of probes recalled, in each condition."""
    memory = seeded(model, seed).fit(stored)
    # Spread over the order of storing, since Storkey's rule favours recent patterns.
    places = np.linspace(0, len(stored) - 1, min(PROBES, len(stored))).astype(int)
    targets, rates = stored[places], []
    for noise, mode in CONDITIONS:
        ends = memory.relax(flip_bits(targets, noise, seed), mode).states
        rates.append(round(100 * np.mean(overlap(ends, targets) >= SUCCESS), 1))
    return rates


def one_draw(seed: int, model: Hopfield, task: Task) -> list[list[float]]:
    patterns = task.draw(seed)
    return [success_rates(model, patterns[:N], seed) for N in task.loads]


def all_draws(model: Hopfield, task: Task, seeds: Sequence[int]) -> np.ndarray:
    """The success rates, by draw, load and condition."""
    return np.array(each_seed(one_draw, seeds, model, task))


def tune(task: Task, names: Sequence[str]) -> str:
    """The candidate that does best on validation draws, where Hebb's rule starts to fail."""
    hebb = all_draws(Hopfield("hebb"), task, VALIDATION_SEEDS).mean(axis=(0, 2))
    hardest = [N for N, rate in zip(task.loads, hebb, strict=True) if rate < 100][:3]
    trial = task._replace(loads=hardest or task.loads[-1:])
    rates = {n: all_draws(CANDIDATES[n], trial, VALIDATION_SEEDS).mean() for n in names}
    return max(names, key=rates.__getitem__)


def tasks(small: bool, images: np.ndarray | None) -> dict[str, Task]:
    """The two kinds of pattern, by the prefix of their rows."""
    shape = (18, 12) if small else SHAPE
    loads = LOADS[:2] if small else LOADS
    random_loads = (20, 30) if small else RANDOM_LOADS
    if images is None:
        ridges = Task(lambda seed: make_ridges(loads[-1], shape, seed), loads)
    elif len(images) < loads[0]:
        raise ValueError(f"The study needs at least {loads[0]} images.")
    else:
        dark = images < images.mean(axis=(1, 2), keepdims=True)
        ridges = Task(
            lambda seed: np.random.default_rng(seed).permutation(dark),
            [N for N in loads if len(images) >= N],
        )

    def random_patterns(seed: int) -> np.ndarray:
        rows = make_patterns(random_loads[-1], math.prod(shape), seed)
        return rows.reshape(-1, *shape)

    return {"": ridges, RANDOM: Task(random_patterns, random_loads)}


def measure(
    seeds: Sequence[int], small: bool, images: np.ndarray | None = None
) -> Outcome:
    values, details = [], {}
    for prefix, task in tasks(small, images).items():
        chosen = tune(task, list(CANDIDATES)[:: 7 if small else 1])
        for name, (model, _) in MODELS.items():
            rates = all_draws(model or CANDIDATES[chosen], task, seeds)
            held = np.logical_and.accumulate(rates.min(axis=-1) >= 90, axis=-1)
            values.append((held * task.loads).max(axis=-1))
            details[prefix + name] = {
                **({} if model else {"chosen": chosen}),
                "loads": task.loads,
                "conditions": CONDITIONS,
                "success": rates.tolist(),
            }
    return Outcome(values, details)


water = Study(
    title="The “water” network",
    quantity="Patterns held",
    source="Kuznetsova and Lazarev, on their own fingerprints and with no criterion given",
    protocol=(
        "Each seed draws patterns 40 wide and 60 high. The first half of the table uses "
        "synthetic ridges, unless a folder of images is given, and stores 5, 10, 15, "
        "20, 30, 50, 100, 200, 420 and 450. The second uses random patterns, and stores "
        "50, 100, 150, 200, 240 to 380 in steps of 20, 420 and 450. Up to 20 are probed "
        "with 0, 2 and 4% of their pixels reversed, in both modes. A recall succeeds if "
        "it ends with at most 1% of the pixels wrong. The figure is the largest number "
        "stored up to which 90% succeed in all six conditions, so 450 is the most "
        "possible. Plain figures lie in one regular layer, with unit bonds and one "
        "orientation. Deep ones lie in ten random layers, with mixed orientations and "
        "bonds up to three. Unless stated, links are two-way copies and k₀ = kⱼ = 1. "
        "Each tuned row is the best of 20 candidates: plain or deep, either reading, "
        "and kⱼ/k₀ of 0.3, 1, 3, 10 or 30. It is chosen on two further draws, at the "
        "first three loads at which Hebb's rule loses a probe. Storkey's rule sees each "
        "pattern once."
    ),
    rows={
        prefix + name: row
        for prefix in ("", RANDOM)
        for name, (_, row) in MODELS.items()
    },
    seeds=range(6),
    measure=measure,
    digits=0,
    image_shape=SHAPE,
)

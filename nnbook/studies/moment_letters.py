"""Networks on moments read the 26 capitals at any angle, and at scales from 0.7 to 1.4."""

from collections.abc import Sequence

from sklearn.pipeline import make_pipeline

from nnbook import MLPClassifier, MomentFeatures
from nnbook.data import make_letters, random_views
from nnbook.studies.study import Outcome, Row, Study, error_rate

MODELS = {
    "47 Zernike moments": (
        make_pipeline(MomentFeatures(), MLPClassifier()),
        Row("our best", "95 to 99"),
    ),
    "7 Hu moments": (
        make_pipeline(MomentFeatures("hu"), MLPClassifier()),
        Row("baseline"),
    ),
    "4,096 pixels": (MLPClassifier(), Row("baseline")),
}


def measure(seeds: Sequence[int], small: bool) -> Outcome:
    letters = make_letters(size=64, height=28)
    values: dict[str, list[float]] = {row: [] for row in MODELS}
    for seed in seeds:
        views = random_views(*letters, 1 if small else 50, random_state=seed)
        for row, (model, _) in MODELS.items():
            values[row].append(100 - error_rate(model, seed, letters, views))
    return Outcome(values, {})


STUDY = Study(
    title="Moments of the 26 capitals",
    quantity="Test accuracy, %",
    source=(
        "Khotanzad and Hong, in the abstracts of “Rotation invariant pattern recognition "
        "using Zernike moments” (95) and “Rotation invariant image recognition using "
        "features selected via a systematic method” (99)"
    ),
    protocol=(
        "The capitals of DejaVu Serif, 28 pixels tall on a 64 × 64 grid. An MLP with "
        "default settings learns from one upright view of each. It is tested on 50 views "
        "of each at any angle, a scale from 0.7 to 1.4 and a shift of up to two pixels, "
        "drawn afresh for each seed."
    ),
    rows={name: row for name, (_, row) in MODELS.items()},
    seeds=range(5),
    measure=measure,
    digits=1,
)

"""One number for each model that a study trains, which moves when its training does.

An accuracy on a few examples seldom notices a change, since most answers keep their
winner. The outputs behind those answers do.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any
from unittest.mock import patch

import numpy as np
from joblib import parallel_config
from sklearn.base import BaseEstimator

PROBES = 20
# The most informative first.
OUTPUTS = "decision_function", "score_samples", "predict_proba", "transform", "predict"


def fingerprint(model: Any, X: Any) -> float:
    """The root mean square of what a trained model answers, near its examples X."""
    X = np.asarray(X)
    if hasattr(model, "energy"):
        answers = model.energy(X[:PROBES])
    else:
        # Blends, since any well-trained model gives the examples themselves their targets.
        blends = 0.7 * X[:PROBES] + 0.3 * X[::-1][:PROBES]
        output = next(name for name in OUTPUTS if hasattr(model, name))
        answers = getattr(model, output)(blends)
        if output == "predict_proba":  # near 0 and 1, only the logarithm still moves
            answers = np.log(answers + 1e-6)
    return float(f"{np.sqrt(np.mean(np.square(answers, dtype=float))):.6g}")


def _descendants(parent: type) -> set[type]:
    return {parent}.union(*map(_descendants, parent.__subclasses__()))


@contextmanager
def taking_fingerprints() -> Iterator[dict[str, list[float]]]:
    """Collect, by class, the fingerprint of each of the book's models trained within."""
    taken: dict[str, list[float]] = {}
    depth = 0  # a fit inside another is that model's own business

    def watched(fit: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(fit)
        def fit_and_note(model: Any, X: Any, *args: Any, **kwargs: Any) -> Any:
            nonlocal depth
            depth += 1
            try:
                fit(model, X, *args, **kwargs)
            finally:
                depth -= 1
            if not depth:
                taken.setdefault(type(model).__name__, []).append(fingerprint(model, X))
            return model

        return fit_and_note

    # Worker processes would not be watched.
    with parallel_config(n_jobs=1), ExitStack() as patches:
        for kind in _descendants(BaseEstimator):
            if kind.__module__.startswith("nnbook.") and (
                fit := getattr(kind, "fit", None)
            ):
                patches.enter_context(patch.object(kind, "fit", watched(fit)))
        yield taken

"""Learning from more examples without starting again: what `partial_fit` shares."""

import copy
import math
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import is_classifier
from sklearn.utils import get_tags
from sklearn.utils.metaestimators import available_if

from nnbook.core.distances import distinct_rows
from nnbook.core.inputs import as_inputs, known_labels, new_inputs, new_targets
from nnbook.core.model import Model, state
from nnbook.core.parameters import check_parameters, random_generator
from nnbook.core.training import Learner, Report

EARLY = 500  # examples, from which a scale can be trusted
MOST_VALUES_KEPT = 2**22


@dataclass
class Stream:
    """What one call of `partial_fit` leaves for the next."""

    seen: float = math.inf  # examples shown so far; `fit` counts as very many
    early: list | None = None  # the first examples, and how many the model started from
    memory: Any = None  # the rule's own, such as an optimiser's


class Incremental(Model):
    """A model with `partial_fit`. A subclass writes `_go_on`."""

    _state = state("_stream")
    _needs_scale = True  # or anything else that the first examples must show

    def _go_on(
        self, X: np.ndarray, y: Any, rng: np.random.Generator, stream: Stream
    ) -> Report:
        """Make one pass over these validated rows."""
        raise NotImplementedError

    @available_if(lambda self: getattr(self, "training", None) != "least-squares")
    def partial_fit(
        self, X: ArrayLike, y: ArrayLike | None = None, classes: ArrayLike | None = None
    ) -> Self:
        """Make one pass over these examples, going on from what has been learned.

        The step is small after `fit`, and otherwise falls as examples go by. An untrained
        classifier needs all its `classes`, if the first call may lack some.

        A few examples cannot show the inputs' scale. So a model that begins with this
        method keeps its first 500 or so, and starts afresh from them each time that
        their number doubles, unless `rescale` is off.
        """
        check_parameters(self)
        y = y if get_tags(self).target_tags.required else None
        if not self.__sklearn_is_fitted__():
            return self._begin(X, y, classes)
        stream = self._stream = getattr(self, "_stream", None) or Stream()
        if stream.early:
            self._grey_levels = None
        rows = new_inputs(self, X)
        if stream.early and self._keep(rows, y, stream):
            expected = self.classes_ if is_classifier(self) else None
            return self._begin(stream.early[0], stream.early[1], expected)
        if (scale := getattr(self, "_scale", None)) is not None:
            self._scale = scale.woken(rows)
        report = self._go_on(rows, y, self._next_generator(), stream)
        stream.seen += len(rows)
        if stream.seen > 4 * EARLY:  # the same few examples are being repeated
            stream.early = None
        if isinstance(self, Learner):
            self.converged_ = False
            self._note(report)
        return self

    def _begin(self, X: Any, y: Any, classes: ArrayLike | None) -> Self:
        """The first epoch of a fit, made on a copy so that a failure changes nothing."""
        twin: Any = copy.copy(self)
        twin.validation_fraction, twin._expected_classes = 0, classes
        if isinstance(self, Learner):
            next(twin.steps(X, y))
        else:
            twin.fit(X, y)
        if (
            isinstance(self, Learner) and self.__sklearn_is_fitted__()
        ):  # every call counts as an epoch
            self._note({name: values[0] for name, values in twin.history_.items()})
            twin.history_, twin.n_epochs_ = self.history_, self.n_epochs_
        del twin.validation_fraction, twin._expected_classes
        self.__dict__.update(vars(twin))
        X = np.asarray(X)
        self._stream = Stream(len(X))
        few = len(X) < EARLY and X.size < MOST_VALUES_KEPT
        if few and self._needs_scale and getattr(self, "rescale", True):
            dtype = np.result_type(X, np.float32) if X.dtype.kind in "biuf" else float
            rows = as_inputs(self, X.reshape(len(X), -1).astype(dtype))
            self._stream.early = [rows, None if y is None else np.array(y), len(X)]
        return self

    def _keep(self, rows: np.ndarray, y: Any, stream: Stream) -> bool:
        """Add these to the early examples, and say whether their number has doubled."""
        kept, answers, begun = stream.early or []
        if is_classifier(self):
            known_labels(self, rows, y)
        elif y is not None:
            new_targets(self, rows, y)
        rows = np.concatenate([kept.reshape(len(kept), -1), rows], dtype=kept.dtype)
        new = distinct_rows(rows)
        if y is not None:
            answers = np.concatenate(
                [answers, np.reshape(y, (-1, *answers.shape[1:]))]
            )[new]
        stream.early = [as_inputs(self, rows[new]), answers, begun]
        return len(new) >= 2 * begun

    def _next_generator(self) -> np.random.Generator:
        """Another order for each call, which depends only on what a saved model holds."""
        seed = getattr(self, "random_state", 0)
        if isinstance(seed, Integral):
            seed = [seed, getattr(self, "n_epochs_", 0)]
        return random_generator(seed)

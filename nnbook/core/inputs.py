"""The one door by which data enters a model, checked and flattened."""

import math
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    assert_all_finite,
    check_is_fitted,
    check_X_y,
    validate_data,
)

from nnbook._kernels.threads import keep_blas_to_cores
from nnbook.core.grey_levels import GreyLevels
from nnbook.core.scaling import Scale
from nnbook.core.tables import column_fault, first_gap

FLOATS = [np.float64, np.float32]
MANY_VALUES = 2**21  # worth a product, which BLAS shares among the cores


def require_one_size(X: Any) -> None:
    """Refuse a list of arrays that differ in shape, and name the first that does."""
    for k, example in enumerate(X if isinstance(X, list | tuple) else ()):
        if isinstance(example, np.ndarray) and example.shape != np.shape(X[0]):
            raise ValueError(
                f"Example {k} has shape {example.shape}, but the first has "
                f"{np.shape(X[0])}. Bring them to one size."
            )


def _flatten(X: Any) -> tuple[Any, tuple[int, ...] | None]:
    """One row an example, and the shape of an image if the examples are images."""
    if not hasattr(X, "ndim"):
        require_one_size(X)
        X = np.asarray(X)
    if isinstance(X, np.ndarray) and X.dtype.kind in "biu":
        X = X.astype(np.result_type(X.dtype, np.float32))  # bytes need no float64
    if X.ndim <= 2:
        return X, None
    return np.reshape(X, (len(X), np.prod(X.shape[1:]))), X.shape[1:]


def _is_ready(X: Any, use_threads: bool = False) -> bool:
    """Whether scikit-learn's checks, which outlast a small fit, would find nothing."""
    plain = type(X) is np.ndarray and X.dtype in FLOATS
    if not (plain and X.size > 0 and X.ndim == 2):
        return False
    if X.size < MANY_VALUES or not use_threads:
        values = X.ravel("K")  # or vdot copies a column-major table, twice
        return math.isfinite(np.vdot(values, values))
    with np.errstate(all="ignore"):
        return math.isfinite((X @ np.ones(X.shape[1], X.dtype)).sum())


def _one_for_each(X: np.ndarray, y: Any, kinds: str) -> bool:
    return type(y) is np.ndarray and y.shape == (len(X),) and y.dtype.kind in kinds


def _as_floats(model: Any, rows: Any, reset: bool) -> np.ndarray:
    keep_blas_to_cores()
    # Once woken, BLAS's threads spin for a while, in the way of those that share images.
    if _is_ready(rows, not model.image_shape_) and not hasattr(
        model, "feature_names_in_"
    ):
        if reset:
            model.n_features_in_ = rows.shape[1]
        if rows.shape[1] == model.n_features_in_:
            return np.ascontiguousarray(rows)
    try:
        return validate_data(model, rows, dtype=FLOATS, order="C", reset=reset)
    except (ValueError, TypeError) as error:
        if fault := column_fault(rows):
            raise ValueError(f"{type(model).__name__}: {fault}") from error
        raise


def training_inputs(model: Any, X: ArrayLike) -> np.ndarray:
    """X as an (N, n) array of floats. The model remembers what its inputs look like."""
    vars(model).pop("_stream", None)  # what `partial_fit` had kept is of no more use
    rows, model.image_shape_ = _flatten(X)
    rows = _as_floats(model, rows, reset=True)
    model._grey_levels = GreyLevels.of(rows, bool(model.image_shape_))
    return rows


def rescaling(model: Any, X: np.ndarray) -> Scale:
    """The scale for a model with a `rescale` parameter. An image's pixels share a unit."""
    return Scale.of(X, bool(model.image_shape_)) if model.rescale else Scale.identity(X)


def training_labels(model: Any, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
    """Each label's position in `model.classes_`, which this sets."""
    if (expected := getattr(model, "_expected_classes", None)) is None:
        model.classes_, positions = np.unique(_labels(model, X, y), return_inverse=True)
    else:
        model.classes_ = np.unique(_labels(model, np.asarray(expected), expected))
        positions = known_labels(model, X, y)
    if len(model.classes_) < 2:
        raise ValueError(
            f"y holds only one class, {model.classes_[0]}; a classifier needs two. If "
            f"partial_fit will bring others, name them all as its `classes`."
        )
    return positions


def known_labels(model: Any, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
    """Each label's position among the classes that the model already has."""
    names, which = np.unique(_labels(model, X, y), return_inverse=True)
    known = {name: k for k, name in enumerate(model.classes_.tolist())}
    if new := [name for name in names.tolist() if name not in known]:
        raise ValueError(
            f"y holds {new[0]!r}, which is not among the model's classes. Name them all "
            f"as `classes` in the first call of partial_fit, or fit on all the examples."
        )
    return np.array([known[name] for name in names.tolist()])[which]


def _labels(model: Any, X: np.ndarray, y: Any) -> np.ndarray:
    return y if _one_for_each(X, y, "biuU") else _checked_labels(model, X, y)


def _require_no_gap(y: Any, entry: str) -> None:
    if (row := first_gap(y)) is not None:
        raise ValueError(
            f"y has no {entry} (None or NaN) in row {row}. Drop such rows."
        )


def _checked_labels(model: Any, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
    _require_no_gap(y, "label")
    _, labels = check_X_y(np.zeros((len(X), 1)), y, estimator=model)
    if labels.dtype == object:  # as pandas leaves a column once its gaps are dropped
        labels = _of_one_kind(labels)
    with warnings.catch_warnings():  # one example a class is a fair task here
        warnings.filterwarnings("ignore", "The number of unique classes")
        check_classification_targets(labels)
    return labels


def _of_one_kind(labels: np.ndarray) -> np.ndarray:
    texts = np.array([isinstance(label, str) for label in labels])
    if texts.any() and not texts.all():
        raise ValueError(
            f"y mixes text, such as {labels[texts][0]!r}, with other labels, such as "
            f"{labels[~texts][0]!r}. Make them all text or all numbers."
        )
    return labels if texts.all() else np.array(labels.tolist())


def _targets(model: Any, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
    targets: Any = y
    if not (_one_for_each(X, y, "f") and _is_ready(targets[None])):
        _require_no_gap(y, "target")
        options = {"ensure_all_finite": False, "multi_output": True}
        _, targets = check_X_y(X, y, estimator=model, **options)
        try:
            targets = targets.astype(float)
        except (ValueError, TypeError) as error:
            raise ValueError(
                f"{type(model).__name__} predicts numbers, but y holds something else "
                f"({error}). For classes, use a classifier."
            ) from error
        assert_all_finite(targets, input_name="y")
    return targets


def training_targets(model: Any, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
    """y as (N, outputs) in float64, rescaled. The model remembers how to undo that."""
    targets = _targets(model, X, y)
    model.target_shape_ = targets.shape[1:]
    Y = np.ascontiguousarray(targets.reshape(len(X), -1), float)
    model._target_scale = Scale.of_targets(Y) if model.rescale else Scale.identity(Y)
    return model._target_scale.apply(Y)


def new_targets(model: Any, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
    """y as (N, outputs) in float64, on the scale that the model has learned."""
    Y = np.ascontiguousarray(_targets(model, X, y).reshape(len(X), -1), float)
    if Y.shape[1] != (outputs := math.prod(model.target_shape_)):
        raise ValueError(f"y has {Y.shape[1]} columns, but the model has {outputs}.")
    return model._target_scale.apply(Y)


def new_inputs(model: Any, X: ArrayLike) -> np.ndarray:
    """X as an (N, n) array of floats, if it looks like what the model learned from."""
    if not getattr(model, "__sklearn_is_fitted__", bool)():  # quicker, where it exists
        check_is_fitted(model)
    rows, shape = _flatten(X)
    whole = (len(rows), *shape) if shape else rows.shape
    if whole == model.image_shape_ and rows.shape[1] != model.n_features_in_:
        raise ValueError("X is a single image. Pass it in a list, as [image].")
    if shape and model.image_shape_ and shape != model.image_shape_:
        raise ValueError(
            f"X holds images of shape {shape}, but {type(model).__name__} was trained "
            f"on images of shape {model.image_shape_}."
        )
    rows = _as_floats(model, rows, reset=False)
    if model._grey_levels:
        model._grey_levels.check(rows, bool(model.image_shape_))
    if scale := getattr(model, "_scale", None):
        scale.require_precision(rows)
    return rows


def require_examples(X: np.ndarray, least: int, purpose: str) -> None:
    if len(X) < least:
        raise ValueError(
            f"{purpose} needs at least {least} examples, but n_samples={len(X)}."
        )


def as_inputs(model: Any, rows: np.ndarray) -> np.ndarray:
    """Rows of n numbers in the model's input form: images, if it learned from images."""
    return rows.reshape(len(rows), *model.image_shape_) if model.image_shape_ else rows

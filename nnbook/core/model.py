"""What every estimator shares: how it declares its parameters, its state and its kind."""

import sys
import warnings
from dataclasses import dataclass, field
from itertools import takewhile
from traceback import walk_stack
from typing import Any, TypeVar, dataclass_transform

from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
)

from nnbook.core.scaling import Scale

Kind = TypeVar("Kind")
PASSED_THROUGH = ("nnbook.", "tqdm.", "sklearn.", "joblib.")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def estimator(kind: type[Kind]) -> type[Kind]:
    """Make the annotated attributes of a class the parameters of its constructor."""
    kind = dataclass(repr=False, eq=False)(kind)
    kind.__init__.__annotations__ = {}  # in `help`, the checks would bury the defaults
    return kind


def state(*attributes: str, **renamed: str) -> dict[str, str]:
    """The attributes that a model is saved with, by their names in a file.

    That name is the attribute's without its outer underscores. It must never change, so
    an attribute that is renamed later is given as `name_in_file="attribute"`.
    """
    return {name.strip("_"): name for name in attributes} | renamed


class Model(BaseEstimator):
    """Each subclass adds what it needs to `_state`."""

    image_shape_: tuple[int, ...] | None
    _scale: Scale
    layers_: list[Any]
    _state = state(
        "n_features_in_", "feature_names_in_", "image_shape_", "_grey_levels"
    )


class Transformer(ClassNamePrefixFeaturesOutMixin, TransformerMixin):
    """Keeps float32, and names its `_n_features_out` outputs, so that `set_output` works."""

    _state = state(output_config="_sklearn_output_config")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class ForImages:
    """Tells scikit-learn's checks that a model takes no tables."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.two_d_array, tags.input_tags.three_d_array = False, True
        return tags


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the user's own line, however deep this is called."""
    modules = (f.f_globals.get("__name__", "") for f, _ in walk_stack(sys._getframe()))
    ours = list(takewhile(lambda name: name.startswith(PASSED_THROUGH), modules))
    warnings.warn(message, category, stacklevel=len(ours) + 1)

"""What a model's parameters may be, and the error that names the one that is not."""

import math
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cache
from numbers import Integral, Real
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np

from nnbook._seeds import random_generator as random_generator


class Allowed(NamedTuple):
    description: str
    accepts: Callable[[Any], bool]


def _is_number(value: Any, kind: type = Real) -> bool:
    if isinstance(value, bool):
        return False
    return isinstance(value, kind) and math.isfinite(value)  # type: ignore[arg-type]


def one_of(*options: str) -> Allowed:
    return Allowed(
        "one of " + ", ".join(map(repr, options)),
        lambda v: isinstance(v, str) and v in options,
    )


def one_or_several(each: Allowed) -> Allowed:
    def accepts(value: Any) -> bool:
        value = value.tolist() if isinstance(value, np.ndarray) else value
        several = isinstance(value, tuple | list)
        return all(map(each.accepts, value if several else [value]))

    return Allowed(f"{each.description}, or a list of them", accepts)


FLAG = Allowed("True or False", lambda v: isinstance(v, bool | np.bool_))
COUNT = Allowed("a whole number from 1", lambda v: _is_number(v, Integral) and v >= 1)
WHOLE = Allowed("a whole number from 0", lambda v: _is_number(v, Integral) and v >= 0)
POSITIVE = Allowed("a number above 0", lambda v: _is_number(v) and v > 0)
NON_NEGATIVE = Allowed("a number from 0", lambda v: _is_number(v) and v >= 0)
SHARE = Allowed("a number above 0 and up to 1", lambda v: _is_number(v) and 0 < v <= 1)
FRACTION = Allowed("a number from 0 to below 1", lambda v: _is_number(v) and 0 <= v < 1)

Flag = Annotated[bool, FLAG]
Count = Annotated[int, COUNT]
Counts = Annotated[int | Sequence[int], one_or_several(COUNT)]
Whole = Annotated[int, WHOLE]
Positive = Annotated[float, POSITIVE]
NonNegative = Annotated[float, NON_NEGATIVE]
Share = Annotated[float, SHARE]
Fraction = Annotated[float, FRACTION]


ClassWeight = Annotated[
    Any,
    Allowed(
        "'balanced', or a dict of weights from 0 by class",
        lambda v: (
            all(map(NON_NEGATIVE.accepts, v.values()))
            if isinstance(v, dict)
            else one_of("balanced").accepts(v)
        ),
    ),
]


def count_from(least: int, most: int) -> Allowed:
    return Allowed(
        f"a whole number from {least} to {most}",
        lambda v: WHOLE.accepts(v) and least <= v <= most,
    )


@cache
def _allowed(kind: Any) -> dict[str, Allowed]:
    """From each parameter's annotation, such as `Count` or `Count | None`."""
    rules = {f.name: _read(f.type) for f in fields(kind)}
    return {name: rule for name, rule in rules.items() if rule}


def _read(annotation: Any) -> Allowed | None:
    if get_origin(annotation) is Annotated:
        return annotation.__metadata__[0]
    if not (options := get_args(annotation)) or not (rule := _read(options[0])):
        return None
    return Allowed(
        f"{rule.description}, or None", lambda v: v is None or rule.accepts(v)
    )


def check_parameters(model: Any, **allowed: Allowed) -> None:
    """Check these attributes or, by default, all the parameters of an estimator."""
    for name, (description, accepts) in (allowed or _allowed(model.__class__)).items():
        if not accepts(value := getattr(model, name)):
            raise ValueError(
                f"{type(model).__name__}: {name} must be {description}, not {value!r}."
            )

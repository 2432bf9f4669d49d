"""A model as plain data, and back: arrays, numbers, containers, and records of parts."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from nnbook.storage.names import (
    PARTS,
    is_model,
    model_class,
    saved_attributes,
    saved_parameters,
)


@dataclass
class Record:
    """A model or a part of one, under the names that a file uses."""

    kind: str
    parameters: dict[str, Any]
    state: dict[str, Any]


def each_within(value: Any, function: Callable[[Any], Any]) -> Any:
    """The same container with the function applied to its items, or else the value."""
    if type(value) in (list, tuple):
        return type(value)(map(function, value))
    if type(value) is dict:
        return {name: function(item) for name, item in value.items()}
    if type(value) is Record:
        parts = (
            each_within(value.parameters, function),
            each_within(value.state, function),
        )
        return Record(value.kind, *parts)
    return value


def describe(value: Any) -> Any:
    """The value, with a record in place of each model and part in it."""
    kind = type(value)
    if is_model(kind):
        attributes, known = saved_attributes(kind).items(), vars(value)
        held = {
            name: known[attribute]
            for name, attribute in attributes
            if attribute in known
        }
        value = Record(kind.__name__, saved_parameters(value), held)
    for name, (part, names) in PARTS.items():
        if kind is part:
            items = (
                value
                if isinstance(value, tuple)
                else [getattr(value, f.name) for f in fields(value)]
            )
            value = Record(name, {}, dict(zip(names.split(), items, strict=True)))
    return each_within(value, describe)


def build(value: Any) -> Any:
    """The inverse of `describe`."""
    value = each_within(value, build)
    if type(value) is not Record:
        return value
    if value.kind in PARTS:
        part, names = PARTS[value.kind]
        return part(*(value.state[name] for name in names.split()))
    kind = model_class(value.kind)
    attributes = saved_attributes(kind)
    model = (
        kind(**value.parameters)
        if hasattr(kind, "get_params")
        else object.__new__(kind)
    )
    vars(model).update({attributes[name]: item for name, item in value.state.items()})
    return model

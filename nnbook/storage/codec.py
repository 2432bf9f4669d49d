"""Plain data as JSON and numbered arrays, and back.

A finite number, string, boolean, None or list stands for itself. Anything else is an
object with one key, which says what it is.
"""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from nnbook.storage.names import BIT_GENERATORS, COMPANIONS, FUNCTIONS
from nnbook.storage.records import Record, each_within


def encode_record(record: Record, arrays: dict[str, np.ndarray]) -> dict[str, Any]:
    """The record's class, parameters and state. Its arrays are added to `arrays`."""
    return {
        "class": record.kind,
        "parameters": _encode(record.parameters, arrays)["dict"],
        "state": _encode(record.state, arrays)["dict"],
    }


def decode_record(entry: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Record:
    parts = (_decode({"dict": entry[key]}, arrays) for key in ("parameters", "state"))
    return Record(entry["class"], *parts)


def _encode(value: Any, arrays: dict[str, np.ndarray]) -> Any:
    encode, kind = partial(_encode, arrays=arrays), type(value)
    if kind is float and not math.isfinite(value):
        return {"float": str(value)}  # JSON has no such numbers
    if value is None or kind in (bool, int, float, str):
        return value
    if kind is list:
        return list(map(encode, value))
    if kind is tuple:
        return {"tuple": encode(list(value))}
    if kind is dict and not all(type(key) is str for key in value):
        return {"pairs": encode([*map(list, value.items())])}  # JSON's keys are text
    if kind is dict:
        return {"dict": each_within(value, encode)}
    if kind is Record:
        return {"model": encode_record(value, arrays)}
    if hasattr(value, "__array__"):
        if (array := np.asarray(value)).dtype.kind in "OT":  # NumPy would pickle these
            return {"objects": encode(array.tolist())}
        arrays[name := str(len(arrays))] = array
        return {"scalar" if isinstance(value, np.generic) else "array": name}
    if kind is np.random.Generator:
        return {"generator": encode(value.bit_generator.state)}
    if kind is np.random.RandomState:
        return {"random state": encode(value.get_state(legacy=False))}
    if value in FUNCTIONS.values():
        return {"function": value.__name__}
    raise TypeError(
        f"This model holds {value!r}, which cannot be saved. A file holds no code. It "
        f"can name nnbook's models, {', '.join(COMPANIONS)}, and these functions: "
        f"{', '.join(FUNCTIONS)}."
    )


def _decode(value: Any, arrays: Mapping[str, np.ndarray]) -> Any:
    decode = partial(_decode, arrays=arrays)
    match value:
        case None | bool() | int() | float() | str():
            return value
        case list():
            return list(map(decode, value))
        case {"tuple": items}:
            return tuple(decode(items))
        case {"dict": items}:
            return {name: decode(item) for name, item in items.items()}
        case {"pairs": items}:
            return dict(decode(items))
        case {"float": text}:
            return float(text)
        case {"model": entry}:
            return decode_record(entry, arrays)
        case {"fields": [name, items]}:  # format 1 gave a named tuple's items no names
            return Record(name, {}, {"items": decode(items)})
        case {"objects": items}:
            return np.array(decode(items), object)
        case {"array": name}:
            return arrays[name]
        case {"scalar": name}:
            return arrays[name][()]
        case {"generator": state}:
            return np.random.Generator(_bit_generator(decode(state)))
        case {"random state": state}:
            return np.random.RandomState(_bit_generator(decode(state)))
        case {"function": name}:
            return FUNCTIONS[name]
    raise KeyError(next(iter(value), ""))


def _bit_generator(state: dict[str, Any]) -> Any:
    bits = BIT_GENERATORS[state["bit_generator"]]()
    bits.state = state
    return bits

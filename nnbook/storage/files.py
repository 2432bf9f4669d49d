"""Writing a model without risk to the old file, and reading one without trusting it."""

import json
import math
import os
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import numpy as np

from nnbook.core.memory import require_memory
from nnbook.storage.codec import decode_record, encode_record
from nnbook.storage.names import is_model, model_class
from nnbook.storage.records import build, describe
from nnbook.storage.upgrade import from_format_1

FORMAT_VERSION = 2
HEADER = "nnbook"
# The most bytes that one byte of the file can stand for, in each way of packing an .npz.
EXPANSION = {ZIP_STORED: 1, ZIP_DEFLATED: 1032}
PAUSES = (0.05, 0.2, 0.75)  # seconds between attempts to replace a file


def save(model: Any, path: str | os.PathLike[str]) -> None:
    """Write one of nnbook's models, or a pipeline, to exactly this path as an .npz archive.

    A pipeline may also hold a `data.TableEncoder`, and scikit-learn's `StandardScaler`
    and `FixedThresholdClassifier`.

    If anything goes wrong, a file that was already there is left as it was.
    """
    if not is_model(type(model)):
        raise TypeError(
            f"save(model, path) takes one of nnbook's models or a Pipeline of them, not a "
            f"{type(model).__name__}. Of a search, save its best_estimator_."
        )
    arrays: dict[str, Any] = {}
    header = {"format": FORMAT_VERSION, "written by": version("nnbook")}
    header |= encode_record(describe(model), arrays)
    arrays[HEADER] = np.bytes_(json.dumps(header, allow_nan=False))
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(
            f"Cannot save {path}: there is no folder {target.parent}."
        )
    draft = target.with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            np.savez(file, **arrays)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        _replace(target, draft)
    finally:
        _discard(draft)


def _replace(target: Path, draft: Path) -> None:
    """Windows replaces no file that is open, as it may briefly be in a virus scanner."""
    for pause in PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    try:
        draft.replace(target)
    except PermissionError as error:
        raise PermissionError(
            error.errno,
            f"Cannot replace {target}, which is unchanged. It may be read-only, or open "
            f"here or in another program: close it, or save under another name.",
        ) from error


def _discard(draft: Path) -> None:
    if draft.exists():
        draft.chmod(
            0o600
        )  # it took the target's mode, and Windows keeps a read-only file
        draft.unlink()


def load(path: str | os.PathLike[str]) -> Any:
    """Read a model that `save` wrote. Nothing in the file is ever run as code.

    A damaged or foreign file raises ValueError, a model too large for the free memory
    raises MemoryError, and a file that the system cannot read raises OSError.
    """
    try:
        with Path(path).expanduser().open("rb") as file:
            return _read_model(_Members(file), path)
    except _DamageError as error:
        raise ValueError(
            f"{path} is cut short, damaged, or not a saved nnbook model: {error}"
        ) from error
    except MemoryError as error:
        raise MemoryError(
            f"There is not enough memory to load {path}. {error}".strip()
        ) from error


def _read_model(arrays: Mapping[str, np.ndarray], path: str | os.PathLike[str]) -> Any:
    if HEADER not in arrays:
        raise ValueError(f"{path} is an archive, but not a saved nnbook model.")
    try:
        header = json.loads(arrays[HEADER].item())
        if (found := header["format"]) <= FORMAT_VERSION:
            model_class(header["class"])  # a mere part of a model is no model
            record = decode_record(header, arrays)
            return build(from_format_1(record) if found == 1 else record)
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise ValueError(
            f"{path} is not a model that nnbook {version('nnbook')} can read: {error!r}."
        ) from error
    raise ValueError(
        f"{path} has format {found}, and this nnbook reads up to {FORMAT_VERSION}. "
        f"Install a newer nnbook."
    )


class _DamageError(Exception):
    """The fault is in the file's bytes, and not in the computer that reads them."""


@contextmanager
def _noticing_damage() -> Iterator[None]:
    """The zip and array readers answer damage with many kinds of error: make them one."""
    try:
        yield
    except (OSError, MemoryError):
        raise
    except Exception as error:
        if isinstance(cause := error.__context__, OSError) and cause.errno:
            raise cause from None  # zipfile calls a failed read "not a zip file"
        raise _DamageError(error) from error


class _Members(Mapping[str, np.ndarray]):
    """The arrays of an .npz archive, each read only when asked for, and only once."""

    @_noticing_damage()
    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, os.SEEK_END)
        self._archive = ZipFile(file)
        entries = self._archive.infolist()
        self._entries = {e.filename.removesuffix(".npy"): e for e in entries}
        self._taken: set[str] = set()
        if len(self._entries) < len(entries):
            raise ValueError("Two members have the same name.")
        if sum(e.compress_size for e in entries) > size or any(
            not 0 <= e.header_offset <= size - e.compress_size for e in entries
        ):
            raise ValueError("Its members do not fit in it.")

    @_noticing_damage()
    def __getitem__(self, name: str) -> np.ndarray:
        if (entry := self._entries.get(name)) is None:
            raise ValueError(f"Member {name!r} is missing.")
        # `save` never shares a member. Copies would multiply a small file's size, and
        # one shared array would tie together weights that must learn apart.
        if name in self._taken:
            raise ValueError(f"Member {name!r} is referred to more than once.")
        self._taken.add(name)
        if entry.compress_type not in EXPANSION:
            raise ValueError(f"Member {name!r} is not packed as NumPy packs arrays.")
        if entry.file_size > EXPANSION[entry.compress_type] * entry.compress_size:
            raise ValueError(f"Member {name!r} claims more than the file can hold.")
        with self._archive.open(entry) as stream:
            return _read_array(stream, entry.file_size)

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def _read_array(stream: IO[bytes], size: int) -> np.ndarray:
    """The array that fills these `size` bytes, whose last one sets off the checksum."""
    if np.lib.format.read_magic(stream) != (1, 0):
        raise ValueError("An array is not in version 1.0 of the .npy format.")
    shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
    if not dtype.itemsize or stream.tell() + math.prod(shape) * dtype.itemsize != size:
        raise ValueError(f"An array of {dtype}, shape {shape}, is not {size:,} bytes.")
    require_memory(size, "One of its arrays", "Close other programs.", itemsize=1)
    stream.seek(0)
    return np.lib.format.read_array(stream, allow_pickle=False)

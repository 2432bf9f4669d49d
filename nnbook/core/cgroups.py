"""The limits that a container or a service manager puts on this process, on Linux.

psutil reports the host's memory, and joblib reads only the outermost CPU quota.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

MEMBERSHIP = Path("/proc/self/cgroup")
MOUNT = Path("/sys/fs/cgroup")
Reader = Callable[[Path], float]


def cpu_quota() -> float:
    """How many cores' worth of time the process may use. Infinite if nothing limits it."""
    return min(_limits("cpu", _quota_v1, _quota_v2), default=math.inf)


def memory_left() -> float:
    """The bytes that the process may still take. Infinite if nothing limits it."""
    return min(_limits("memory", _left_v1, _left_v2), default=math.inf)


def _limits(controller: str, v1: Reader, v2: Reader) -> Iterator[float]:
    """One for the process's group and for each above it, since they all apply."""
    try:
        lines = MEMBERSHIP.read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, path = line.split(":", 2)
        if controllers and controller not in controllers.split(","):
            continue
        mount, read = (MOUNT / controller, v1) if controllers else (MOUNT, v2)
        group = PurePosixPath(path.lstrip("/"))
        for folder in (group, *group.parents):
            # A container sees only part of the path, and "max" is no number.
            with suppress(OSError, ValueError):
                yield read(mount / folder)


def _words(file: Path) -> list[str]:
    return file.read_text(encoding="ascii").split()


def _number(file: Path) -> int:
    return int(file.read_bytes())


def _quota_v1(group: Path) -> float:
    quota = _number(group / "cpu.cfs_quota_us")
    return quota / _number(group / "cpu.cfs_period_us") if quota > 0 else math.inf


def _quota_v2(group: Path) -> float:
    quota, period = map(int, _words(group / "cpu.max"))
    return quota / period


def _left_v1(group: Path) -> float:
    limit = _number(group / "memory.limit_in_bytes")
    return limit - _number(group / "memory.usage_in_bytes") + _cached(group, "total_")


def _left_v2(group: Path) -> float:
    limit = _number(group / "memory.max")
    return limit - _number(group / "memory.current") + _cached(group)


def _cached(group: Path, prefix: str = "") -> int:
    """Cached files count as used, but the kernel drops them before it kills."""
    try:
        words = _words(group / "memory.stat")
    except OSError:  # some sandboxes give only the limit and the usage
        return 0
    sizes = dict(zip(words[::2], words[1::2], strict=True))
    return sum(
        int(sizes.get(f"{prefix}{age}_file", 0)) for age in ("active", "inactive")
    )

"""Limits that are put on the process, and not on the computer."""

import subprocess
import sys
from math import inf

import pytest

from nnbook.core import cgroups
from nnbook.core.memory import require_memory

MB = 10**6


@pytest.fixture
def groups(tmp_path, monkeypatch):
    """Puts the process in control groups that have these files."""

    def join(membership, files):
        for name, text in {"membership": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n", encoding="ascii")

    monkeypatch.setattr(cgroups, "MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(cgroups, "MOUNT", tmp_path)
    return join


def version_1(folder, megabytes, microseconds):
    return {
        f"memory/{folder}/memory.limit_in_bytes": megabytes * MB,
        f"memory/{folder}/memory.usage_in_bytes": 150 * MB,
        f"memory/{folder}/memory.stat": f"inactive_file 1\ntotal_inactive_file {50 * MB}",
        f"cpu/{folder}/cpu.cfs_quota_us": microseconds,
        f"cpu/{folder}/cpu.cfs_period_us": 100_000,
    }


def version_2(folder, limit, microseconds):
    return {
        f"{folder}/memory.max": limit,
        f"{folder}/memory.current": 150 * MB,
        f"{folder}/memory.stat": f"active_file {20 * MB}\ninactive_file {30 * MB}",
        f"{folder}/cpu.max": f"{microseconds} 100000",
    }


V1 = "4:memory:/a/b\n3:pids:/c\n2:cpu,cpuacct:/a/b\n0::/"
LAYOUTS = {
    "v1 container": (V1, version_1(".", 200, 150_000)),
    "v1 job": (V1, version_1("a/b", 200, 150_000) | version_1(".", 2**40, -1)),
    "v2 container": ("0::/", version_2(".", 200 * MB, 150_000)),
    "v2 parent": (
        "0::/a/b",
        version_2("a/b", "max", "max") | version_2("a", 200 * MB, 150_000),
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_tightest_group_decides_and_cached_files_are_free(layout, groups):
    groups(*LAYOUTS[layout])
    assert (cgroups.cpu_quota(), cgroups.memory_left()) == (1.5, 100 * MB)
    require_memory(90 * MB, "The table", "Use less.", itemsize=1)
    with pytest.raises(MemoryError, match="needs 110 MB, and 100 MB is free"):
        require_memory(110 * MB, "The table", "Use less.", itemsize=1)


def test_without_groups_or_without_limits_there_is_no_limit(groups):
    assert cgroups.cpu_quota() == cgroups.memory_left() == inf
    groups("0::/a", version_2("a", "max", "max"))
    assert cgroups.cpu_quota() == cgroups.memory_left() == inf


UNDER_ULIMIT = """
import resource, sys, psutil
from nnbook.core.memory import free_memory
used = getattr(psutil.Process().memory_info(), sys.argv[2])
resource.setrlimit(getattr(resource, sys.argv[1]), (used + 200_000_000,) * 2)
print(free := free_memory())
bytearray(int(0.9 * free))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces them")
@pytest.mark.parametrize("limit", [("RLIMIT_AS", "vms"), ("RLIMIT_DATA", "data")])
def test_what_ulimit_leaves_is_free_and_can_be_had(limit):
    free = subprocess.check_output([sys.executable, "-c", UNDER_ULIMIT, *limit])
    assert float(free) == pytest.approx(200 * MB, rel=0.05)

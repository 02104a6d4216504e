"""The cores and memory that this process may use: Linux's control groups can limit both.

Containers and batch schedulers set those limits, on the process's own group or on any above it.
"""

import contextlib
import math
from collections.abc import Callable
from pathlib import Path, PurePosixPath

import numba

_MEMBERSHIPS = Path("/proc/self/cgroup")
_MOUNT = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """Count the cores that the process may run on, or that its CPU quota amounts to."""
    quota = _tightest("cpu", _cores_in_version_1, _cores_in_version_2)
    return math.ceil(min(numba.config.NUMBA_DEFAULT_NUM_THREADS, quota))


def available_memory() -> float:
    """Return how many more bytes the process can take without swapping or being killed."""
    import psutil

    room = _tightest("memory", _room_in_version_1, _room_in_version_2)
    return max(0, min(psutil.virtual_memory().available, room))


def _tightest(controller: str, *readers: Callable[[Path], float]) -> float:
    limit = math.inf
    for folder in _groups(controller):
        for read in readers:
            with contextlib.suppress(OSError, ValueError):  # no such file, or "max" for no limit
                limit = min(limit, read(folder))
    return limit


def _groups(controller: str) -> list[Path]:
    folders = []
    with contextlib.suppress(OSError):
        for line in _MEMBERSHIPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                group = PurePosixPath(name.lstrip("/"))
                folders += [_MOUNT / controllers / each for each in (group, *group.parents)]
    return folders


def _cores_in_version_1(group: Path) -> float:
    quota = _number(group / "cpu.cfs_quota_us")
    return quota / _number(group / "cpu.cfs_period_us") if quota > 0 else math.inf


def _cores_in_version_2(group: Path) -> float:
    quota, period = map(int, (group / "cpu.max").read_text().split())
    return quota / period


def _room_in_version_1(group: Path) -> float:
    limit, used = _number(group / "memory.limit_in_bytes"), _number(group / "memory.usage_in_bytes")
    return limit - used + _cached_files(group, "total_")


def _room_in_version_2(group: Path) -> float:
    limit, used = _number(group / "memory.max"), _number(group / "memory.current")
    return limit - used + _cached_files(group, "")


def _cached_files(group: Path, prefix: str) -> int:
    """These count as used, but the system drops them before it kills anything."""
    counts = dict(map(str.split, (group / "memory.stat").read_text().splitlines()))
    return sum(int(counts.get(f"{prefix}{kind}_file", 0)) for kind in ("active", "inactive"))


def _number(file: Path) -> int:
    return int(file.read_text())

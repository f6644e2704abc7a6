"""How many cores, and how much memory, this process may use."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import ceil

OWN_GROUPS, GROUPS_ROOT = "/proc/self/cgroup", "/sys/fs/cgroup"


def group_settings(controller: str, *names: str) -> Iterator[list[int]]:
    """The numbers in these files, for this process's control group and each one above it, in
    version 1 or 2 (cgroups(7)). A container has its own group at the root, whatever its path."""
    with suppress(OSError), open(OWN_GROUPS) as lines:
        for _, controllers, path in (line.rstrip("\n").split(":", 2) for line in lines):
            if not controllers or controller in controllers.split(","):
                parts = path.split("/")
                for depth in range(1, len(parts) + 1):
                    folder = os.path.join(GROUPS_ROOT, controllers and controller, *parts[:depth])
                    with suppress(OSError, ValueError):  # A group with no limit says "max".
                        yield [int(word) for name in names for word in words_in(folder, name)]


def words_in(folder: str, name: str) -> list[str]:
    with open(os.path.join(folder, name)) as file:
        return file.read().split()


@cache
def cpu_quotas() -> list[int]:
    quotas = [
        *group_settings("cpu", "cpu.max"),
        *group_settings("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    ]
    return [ceil(quota / period) for quota, period in quotas if quota > 0]


@cache
def memory_quotas() -> list[int]:
    names = ("memory.max", "memory.high", "memory.limit_in_bytes")
    return [
        limit for name in names for limits in group_settings("memory", name) for limit in limits
    ]


def cores() -> int:
    if sys.platform == "linux":
        return min([len(os.sched_getaffinity(0)), *cpu_quotas()])
    return os.cpu_count() or 1


def safe_memory(installed: int) -> int:
    """The default budget: half of what the machine, or the container, has to give."""
    ceilings = [installed, *memory_quotas()]
    with suppress(OSError), open("/proc/meminfo") as lines:
        ceilings += [int(line.split()[1]) * 1024 for line in lines if "MemAvailable" in line]
    if sys.platform != "win32":
        import resource

        cap, _ = resource.getrlimit(resource.RLIMIT_AS)
        if cap != resource.RLIM_INFINITY:
            ceilings.append(cap)
    return min(ceilings) // 2


def readable_size(size: float) -> str:
    """'512 B', '1.5 GB', in powers of 1024."""
    for unit in ("B", "kB", "MB"):
        if size < 1000:
            return f"{size:.3g} {unit}"
        size /= 1024
    return f"{size:.1f} GB"

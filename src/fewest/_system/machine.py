"""How many cores, and how much memory, this process may use."""

import os
import sys
from contextlib import suppress

CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def safe_memory(installed: int) -> int:
    """The default budget: half of what the machine, or the container, has to give."""
    ceilings = [installed]
    with suppress(OSError), open("/proc/meminfo") as lines:
        ceilings += [int(line.split()[1]) * 1024 for line in lines if "MemAvailable" in line]
    for path in CGROUP_LIMITS:
        # A group with no limit says "max".
        with suppress(OSError, ValueError), open(path) as limit:
            ceilings.append(int(limit.read()))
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

import sys

import pytest

from fewest._system import machine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="control groups are Linux's")
GROUPS = {
    "version 2": (
        "0::/user.slice/job/step\n",
        {
            "user.slice/job/memory.max": "2000",
            "user.slice/job/step/memory.max": "max",
            "user.slice/cpu.max": "50000 100000",
            "user.slice/job/cpu.max": "max 100000",
        },
    ),
    "version 1": (
        "4:memory:/slurm/job\n2:cpu,cpuacct:/slurm/job\n0::/\n",
        {
            "memory/slurm/memory.limit_in_bytes": "2000",
            "memory/slurm/job/memory.limit_in_bytes": str(1 << 62),
            "cpu/slurm/job/cpu.cfs_quota_us": "100000",
            "cpu/slurm/job/cpu.cfs_period_us": "100000",
            "cpu/cpu.cfs_quota_us": "-1",
            "cpu/cpu.cfs_period_us": "100000",
        },
    ),
    "a container": ("0::/docker/1f\n", {"memory.high": "2000", "cpu.max": "100000 100000"}),
}


@pytest.mark.parametrize("kind", GROUPS)
def test_the_limits_of_every_enclosing_group_are_seen(kind, tmp_path, monkeypatch):
    own, files = GROUPS[kind]
    for name, text in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(machine, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "GROUPS_ROOT", tmp_path)
    monkeypatch.setattr(machine.os, "sched_getaffinity", lambda _: range(64))
    for name in ("cpu_quotas", "memory_quotas"):
        monkeypatch.setattr(machine, name, getattr(machine, name).__wrapped__)
    assert (machine.cores(), machine.safe_memory(1 << 40)) == (1, 1000)

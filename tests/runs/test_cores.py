import builtins
import io
import os

import pytest

from beastbar.runs.cores import usable_cores


@pytest.mark.parametrize(
    ("quota", "cores"),
    [
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"cpu.max": "max 100000\n"}, 16),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 16),
    ],
)
def test_a_container_s_quota_limits_the_cores(monkeypatch, quota, cores):
    files = {f"/sys/fs/cgroup/{name}": text for name, text in quota.items()}
    monkeypatch.delenv("PYTHON_CPU_COUNT", raising=False)
    usable_cores()  # imports, while files are still real
    with monkeypatch.context() as patch:
        patch.setattr(os, "cpu_count", lambda: 64)
        patch.setattr(os, "sched_getaffinity", lambda _: set(range(16)), raising=False)
        patch.setattr(os.path, "exists", files.__contains__)
        patch.setattr(builtins, "open", lambda name: io.StringIO(files[name]))
        found = usable_cores()
    assert found == cores


def test_python_cpu_count_decides(monkeypatch):
    monkeypatch.setenv("PYTHON_CPU_COUNT", "37")
    assert usable_cores() == 37
    monkeypatch.setenv("PYTHON_CPU_COUNT", "0")
    with pytest.raises(ValueError, match="PYTHON_CPU_COUNT"):
        usable_cores()

"""How many threads a run takes by default."""

import os

from beastbar.common.errors import quote

MAX_THREADS = 1024


def usable_cores() -> int:
    """What PYTHON_CPU_COUNT says, or else the cores that affinity and a container's quota leave."""
    stated = os.environ.get("PYTHON_CPU_COUNT", "").strip()  # Python reads it only from 3.13 on
    if stated in ("", "default"):
        import loky  # here, because it loads all of multiprocessing

        return min(int(loky.cpu_count()), MAX_THREADS)
    if not stated.isdecimal() or int(stated) < 1:
        raise ValueError(f"PYTHON_CPU_COUNT must be a number from 1 up or 'default', not {quote(stated)}")
    return min(int(stated), MAX_THREADS)

"""Chooses a build of the kernel."""

import importlib
import importlib.util
import os

from beastcore.bar.kernel.interface import Kernel, has_avx2, has_avx512


def available() -> list[str]:
    """The kernels that are built and run on this machine, fastest first."""
    runs = {"avx512": has_avx512(), "avx2": has_avx2(), "portable": True}
    return [
        name
        for name in runs
        if runs[name] and importlib.util.find_spec(f"beastcore.bar.kernel.builds.{name}")
    ]


def load(name: str) -> Kernel:
    if name not in available():
        raise ValueError(
            f"BEASTBAR_KERNEL is {name!r}, but the kernels that are built and run on this machine "
            f"are: {', '.join(available())}"
        )
    kernel: Kernel = importlib.import_module(f"beastcore.bar.kernel.builds.{name}").Build()
    return kernel


name = os.environ.get("BEASTBAR_KERNEL", "").strip().lower() or available()[0]
active = load(name)

"""Compile the Cython core. Everything else is in pyproject.toml."""

import functools
import gc
import os
import subprocess
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# A debugging build has bounds checks and sanitizers (GCC and Clang).
CHECKED = os.environ.get("BEASTBAR_CHECKED") == "1"
# A quick build has only the kernel that this machine would choose (GCC and Clang).
QUICK = os.environ.get("BEASTBAR_QUICK") == "1"
SANITIZERS = ["-fsanitize=address,undefined,bounds", "-fno-sanitize-recover=all"]
# A universal build for macOS compiles each file for Intel and for Arm, and picks a kernel when it runs.
IS_UNIVERSAL = sysconfig.get_platform().endswith("universal2")
IS_X86 = IS_UNIVERSAL or sysconfig.get_platform().endswith(("x86_64", "amd64"))
# The builds of the kernel, fastest first, with their flags for GCC and Clang, and for MSVC.
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-funroll-loops"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512dq", "-mavx512bw", "-mavx512vl", "-mprefer-vector-width=512"]
KERNELS = {"avx512": AVX512, "avx2": AVX2, "portable": []}
KERNELS_FOR_MSVC = {"avx512": ["/arch:AVX512"], "avx2": ["/arch:AVX2"]}
# Cython writes this module itself. Without it, each of the others would compile its own memoryview code.
SHARED = "beastcore.support.cython_runtime"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "wraparound": False,
    "initializedcheck": CHECKED,
    "cdivision": True,
    "binding": False,
    "auto_pickle": False,
    "autotestdict": False,
}


def last_name(ext: Extension) -> str:
    return ext.name.rpartition(".")[2]


class BuildCore(build_ext):
    """Writes the C, adds each compiler's own spelling of the flags, and builds on every core."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        unwanted = KERNELS.keys() - self.wanted_kernels()
        self.extensions[:] = [ext for ext in self.extensions if last_name(ext) not in unwanted]
        self.translate()
        # The kernels and the largest files take longest, so they go first and no core is idle at the end.
        self.extensions.sort(
            key=lambda ext: (last_name(ext) not in KERNELS, -Path(ext.sources[0]).stat().st_size)
        )
        super().build_extensions()

    def wanted_kernels(self) -> list[str]:
        if not IS_X86:
            return ["portable"]
        if not QUICK or IS_UNIVERSAL or self.compiler.compiler_type == "msvc":
            return list(KERNELS)
        macros = self.preprocess("-march=native", "-dM").stdout
        return ["avx512" if "__AVX512VL__" in macros else "avx2" if "__AVX2__" in macros else "portable"]

    def translate(self) -> None:
        """Run Cython only now, since an sdist and the package's metadata need no C."""
        gc.set_threshold(200_000)  # Cython frees little, so collecting often only slows it
        translated = cythonize(
            self.extensions,
            include_path=["src"],
            nthreads=os.cpu_count(),
            shared_utility_qualified_name=SHARED,
            build_dir="build/checked" if CHECKED else "build/cython",
            compiler_directives=DIRECTIVES,
        )
        by_name = {ext.name: ext for ext in translated}
        for ext in self.extensions:
            ext.sources, ext.depends = by_name[ext.name].sources, by_name[ext.name].depends

    @functools.cache  # noqa: B019 (there is one builder)
    def preprocess(self, *flags: str) -> subprocess.CompletedProcess[str]:
        """Run the compiler on an empty file, to learn what it makes of some flags."""
        call = [*self.compiler.compiler_so, *flags, "-E", "-x", "c", "-"]
        return subprocess.run(call, input="", capture_output=True, text=True)

    def flags_for_gcc(self, module: str) -> list[str]:
        """They suit Clang and MinGW too."""
        # Fused multiply-adds round differently, and every build must agree to the bit.
        flags = ["-O3", "-g0", "-ffp-contract=off"]
        # Nothing here reads errno or floating-point exceptions, and allowing for them keeps loops scalar.
        flags += ["-fno-math-errno", "-fno-trapping-math"]
        # GCC merges nested loops that it then cannot vectorise: the evaluation ran 6 times slower.
        if self.preprocess("-fno-loop-unroll-and-jam").returncode == 0:
            flags.append("-fno-loop-unroll-and-jam")
        if module in KERNELS:
            # Python asks for wrapping integers, which costs the kernel a sign extension at every index.
            flags.append("-fno-wrapv")
            for flag in KERNELS[module]:
                flags += ["-Xarch_x86_64", flag] if IS_UNIVERSAL else [flag]
        return [*flags, "-O1", "-g1", "-fno-wrapv", *SANITIZERS] if CHECKED else flags

    def build_extension(self, ext: Extension) -> None:
        if self.compiler.compiler_type == "msvc":
            ext.extra_compile_args = ["/O2", "/fp:precise", "/FIbeastcore/support/unfused.h"]
            ext.extra_compile_args += KERNELS_FOR_MSVC.get(last_name(ext), [])
        else:
            ext.extra_compile_args = self.flags_for_gcc(last_name(ext))
            ext.extra_link_args = SANITIZERS if CHECKED else []
        super().build_extension(ext)


extensions = [
    Extension(".".join(source.with_suffix("").parts[1:]), [source.as_posix()], include_dirs=["src"])
    for source in sorted(Path("src").rglob("*.pyx"))
]
extensions.append(Extension(SHARED, [f"src/{SHARED.replace('.', '/')}.c"]))

if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(cmdclass={"build_ext": BuildCore}, ext_modules=extensions)

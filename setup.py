"""Compile the Cython core. Everything else is in pyproject.toml."""

import functools
import gc
import os
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# The one switch for a debugging build: bounds checks and sanitizers (GCC and Clang).
CHECKED = os.environ.get("BEASTBAR_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,undefined,bounds", "-fno-sanitize-recover=all"]
# A universal build for macOS compiles each file for Intel and for Arm, and picks a kernel when it runs.
IS_UNIVERSAL = sysconfig.get_platform().endswith("universal2")
IS_X86 = IS_UNIVERSAL or sysconfig.get_platform().endswith(("x86_64", "amd64"))
# The builds of the kernel for x86, with their flags for GCC and Clang, and for MSVC.
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-funroll-loops"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512dq", "-mavx512bw", "-mavx512vl", "-mprefer-vector-width=512"]
X86_FLAGS = {"avx2": AVX2, "avx512": AVX512}
X86_FLAGS_FOR_MSVC = {"avx2": ["/arch:AVX2"], "avx512": ["/arch:AVX512"]}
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


class BuildCore(build_ext):
    """Writes the C, adds each compiler's own spelling of the flags, and builds on every core."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        self.translate()
        # The kernels take longest, so they go first and no core is left idle at the end.
        self.extensions.sort(key=lambda ext: ".builds." not in ext.name)
        super().build_extensions()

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
    def accepts(self, flag: str) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "probe.c")
            source.write_text("int probe;\n")
            call = [*self.compiler.compiler_so, flag, "-c", source.name]
            return subprocess.run(call, cwd=folder, capture_output=True).returncode == 0

    def build_extension(self, ext: Extension) -> None:
        module = ext.name.rpartition(".")[2]
        if self.compiler.compiler_type == "msvc":
            ext.extra_compile_args = ["/O2", *X86_FLAGS_FOR_MSVC.get(module, [])]
        else:
            # Fused multiply-adds round differently, and every build must agree to the bit.
            ext.extra_compile_args = ["-O3", "-g0", "-ffp-contract=off"]
            for flag in X86_FLAGS.get(module, []):
                ext.extra_compile_args += ["-Xarch_x86_64", flag] if IS_UNIVERSAL else [flag]
            # GCC merges nested loops that it then cannot vectorise: the evaluation ran 6 times slower.
            ext.extra_compile_args += filter(self.accepts, ["-fno-loop-unroll-and-jam"])
            # Nothing here reads errno, and allowing for it keeps square roots scalar.
            ext.extra_compile_args += ["-fno-math-errno", "-fno-trapping-math"] * (module == "learner")
            # Python asks for wrapping integers, which costs the kernel a sign extension at every index.
            ext.extra_compile_args += ["-fno-wrapv"] * (module in ("portable", *X86_FLAGS))
            # Nothing here reads floating-point exceptions, and allowing for them keeps comparisons scalar.
            ext.extra_compile_args += ["-fno-trapping-math"] * (module in ("formula", "portable", *X86_FLAGS))
            if CHECKED:
                ext.extra_compile_args += ["-O1", "-g1", "-fno-wrapv", *SANITIZERS]
                ext.extra_link_args = SANITIZERS
        super().build_extension(ext)


extensions = [
    Extension(".".join(source.with_suffix("").parts[1:]), [source.as_posix()], include_dirs=["src"])
    for source in sorted(Path("src").rglob("*.pyx"))
    if IS_X86 or source.stem not in X86_FLAGS
]
extensions.append(Extension(SHARED, [f"src/{SHARED.replace('.', '/')}.c"]))

if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(cmdclass={"build_ext": BuildCore}, ext_modules=extensions)

"""Compiles each .pyx file under src/. FEWEST_SANITIZE=1 adds the sanitizers and bounds checks."""

import gc
import os
import platform
import runpy
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

SANITIZE = os.environ.get("FEWEST_SANITIZE") == "1"
SHARED = "fewest._system.cython_support"  # Cython's helper functions, compiled once for all modules
JOBS = runpy.run_path("src/fewest/_system/machine.py")["cores"]()  # within a container's quota
# These spend their time in calls to Python, so -O3 would only make them slower to build.
COLD = {
    *("geometry", "heap", "heuristic_check", "limits", "monitor", "nearby", "reduction", "solver"),
    *("team", "transpositions"),
}
# Cython otherwise inlines shortcuts at every method call and exception, which no hot loop makes.
MACROS = [("CYTHON_UNPACK_METHODS", "0"), ("CYTHON_FAST_THREAD_STATE", "0")]

if sys.platform == "win32":
    compile_flags, link_flags = ["/O2"], []
elif SANITIZE:
    link_flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover=undefined"]
    compile_flags = ["-O1", "-g1", "-fno-wrapv", "-Wno-unused-function", *link_flags]
else:
    # Cython emits helpers that go unused.
    compile_flags, link_flags = ["-O3", "-g0", "-Wno-unused-function"], []


def flags_of(source):
    """A tray's planner mostly counts bits, and its network must round alike on every processor."""
    if source.stem in COLD and sys.platform != "win32":
        return [*compile_flags, "-O1"]
    if "tray" not in source.parts or sys.platform == "win32":
        return compile_flags
    counts_bits = sys.platform == "linux" and platform.machine() == "x86_64"
    return [*compile_flags, "-ffp-contract=off", *["-mpopcnt"] * counts_bits]


def headers_of(source):
    return Path("csrc").rglob("*.h") if "compiler" in source.parts else Path("csrc").glob("*.h")


extensions = [
    Extension(
        ".".join(source.relative_to("src").with_suffix("").parts),
        [source.as_posix()],
        include_dirs=["csrc"],
        depends=[header.as_posix() for header in headers_of(source)],
        define_macros=MACROS,
        extra_compile_args=flags_of(source),
        extra_link_args=link_flags,
    )
    for source in sorted(Path("src").rglob("*.pyx"))
]

# Cython's worker processes import this file again where processes are spawned.
if __name__ == "__main__":
    variant = "sanitized" if SANITIZE else "plain"
    gc.disable()  # Collecting takes a tenth of Cython's time.
    support = Extension(
        SHARED,
        [f"build/{variant}/cython_support.c"],
        define_macros=MACROS,
        extra_compile_args=compile_flags,
        extra_link_args=link_flags,
    )
    setup(
        packages=[*find_packages("src"), "fewest.dictionaries"],
        ext_modules=cythonize(
            [support, *extensions],
            build_dir=f"build/{variant}/cython",
            include_path=["src"],
            shared_utility_qualified_name=SHARED,
            nthreads=JOBS,
            compiler_directives={
                "language_level": 3,
                "boundscheck": SANITIZE,
                "cdivision": True,
                "auto_pickle": False,
                "annotation_typing": False,
                "emit_code_comments": False,  # Quoting the source takes a fifth of Cython's time.
                # Plain built-in functions take less code. Their signatures are kept for stubtest.
                "binding": False,
                "embedsignature": True,
                "embedsignature.format": "clinic",
            },
        ),
        options={"build": {"build_base": f"build/{variant}"}, "build_ext": {"parallel": JOBS}},
    )

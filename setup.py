"""Compiles the kernels: every module whose name ends in `kernel`."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE_ROOT = Path("services")
# For fuzzing: a bad index, shift or division then stops the process and names its line.
CHECKED = os.environ.get("EMPTYSEAT_BOUNDS_CHECKS") == "1"
# A fused multiply-add rounds differently, and carrom must agree bit for bit between machines.
FLAGS = ["-O2", "-g0", "-ffp-contract=off"]
# Not the machine's own processor: a Mac's Python may build for two at once.
if sysconfig.get_platform().endswith("x86_64"):
    FLAGS.append("-mpopcnt")  # Card kernels count bits all the time.
# The network's loops need vectorising. Neither flag changes a result.
VECTORISED = {"network_kernel", "learner_kernel"}
VECTORISE = ["-ftree-vectorize", "-funroll-loops", "-fno-math-errno"]
# Not `bounds-strict`, which also checks a struct's last array and so trips on Python's tuples.
CHECKS = "bounds,shift-exponent,integer-divide-by-zero"
SANITIZE = [f"-fsanitize={CHECKS}", f"-fno-sanitize-recover={CHECKS}", "-O0"] if CHECKED else []

kernels = [
    Extension(
        ".".join(path.relative_to(SOURCE_ROOT).with_suffix("").parts),
        [str(path)],
        include_dirs=[str(SOURCE_ROOT)],
        extra_compile_args=FLAGS + (VECTORISE if path.stem in VECTORISED else []) + SANITIZE,
        extra_link_args=SANITIZE,
    )
    for path in sorted(SOURCE_ROOT.rglob("*kernel.py"))
]

setup(
    ext_modules=cythonize(
        kernels,
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=[str(SOURCE_ROOT)],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)

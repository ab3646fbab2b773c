"""Runs a kernel's source as plain Python, to compare with its build."""

import sys
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from re import findall
from types import ModuleType


@cache
def uncompiled(name: str) -> ModuleType:
    """A kernel such as `emptyseat.bots.sampler_kernel`, with the kernels it cimports likewise."""
    package, _, module_name = name.rpartition(".")
    path = Path(import_module(package).__path__[0], f"{module_name}.py")
    cimports = {
        f"cython.cimports.{other}": uncompiled(other)
        for other in findall(r"(?m)^from cython\.cimports\.(\S+kernel) import", path.read_text())
    }
    spec = spec_from_file_location(name, path)
    assert spec is not None
    assert spec.loader is not None
    module = module_from_spec(spec)
    sys.modules.update(cimports)
    spec.loader.exec_module(module)
    return module

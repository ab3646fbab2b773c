"""The kernels' arrays."""

import mmap
import struct
from contextlib import suppress
from math import prod
from typing import Any, TypeAlias

# To Cython, these are the typed arrays of memory.pxd.
Bytes: TypeAlias = Any
Shorts: TypeAlias = Any
Ints: TypeAlias = Any
Keys: TypeAlias = Any
Floats: TypeAlias = Any
Doubles: TypeAlias = Any
FloatTable: TypeAlias = Any

_HUGE = 4 << 20


def zeros(code: Any, *shape: int, shared: bool = False) -> Any:
    """An array of a `struct` type, which processes forked later see too if it is `shared`.

    It starts on a page, which suits vector instructions, and takes no memory until it is used.
    """
    size = struct.calcsize(code) * prod(shape)
    pages = mmap.mmap(-1, size, mmap.MAP_SHARED if shared else mmap.MAP_PRIVATE)
    if size >= _HUGE and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):  # Rows are read all over the weights, which small pages slow down.
            pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages).cast(code, shape)

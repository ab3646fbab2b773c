# As much of Cython's pure-Python mode as the kernels use, for mypy.
#
# `cython.int[8]` is not a type to mypy, so keep arrays in a cclass whose fields are declared in
# the kernel's .pxd, as bots/sampler_kernel.pxd does, and fill them from lists in `__init__`. That
# runs uncompiled too, where an array declared in the class body would be shared by all instances.

import builtins
from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar, overload

_T = TypeVar("_T")
_F = TypeVar("_F", bound=Callable[..., Any])

compiled: bool

bint: TypeAlias = bool
char: TypeAlias = builtins.int
schar: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
ushort: TypeAlias = builtins.int
int: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
long: TypeAlias = builtins.int
ulong: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
size_t: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
float: TypeAlias = builtins.float
double: TypeAlias = builtins.float
void: TypeAlias = None

class pointer(Generic[_T]):
    def __getitem__(self, index: builtins.int) -> _T: ...
    def __setitem__(self, index: builtins.int, value: _T) -> None: ...
    def __getattr__(self, field: str) -> Any: ...
    def __setattr__(self, field: str, value: Any) -> None: ...

p_char: TypeAlias = pointer[builtins.int] | list[builtins.int]
p_uchar: TypeAlias = p_char
p_ushort: TypeAlias = p_char
p_int: TypeAlias = p_char
p_uint: TypeAlias = p_char
p_longlong: TypeAlias = p_char
p_ulonglong: TypeAlias = p_char
p_double: TypeAlias = pointer[builtins.float] | list[builtins.float]
p_float: TypeAlias = p_double
NULL: Any

@overload
def declare(type: type[_T], value: _T) -> _T: ...
@overload
def declare(type: Any = ..., value: Any = ..., **named: Any) -> Any: ...
def struct(**fields: Any) -> Any: ...
def typedef(type: _T) -> _T: ...
def cast(type: type[_T], value: Any) -> _T: ...
def address(value: Any) -> Any: ...
def sizeof(value: Any) -> builtins.int: ...
def cclass(cls: _T) -> _T: ...
def final(target: _T) -> _T: ...
def cfunc(function: _F) -> _F: ...
def ccall(function: _F) -> _F: ...
def inline(function: _F) -> _F: ...
def exceptval(value: Any = ..., *, check: bool = ...) -> Callable[[_F], _F]: ...
def locals(**types: Any) -> Callable[[_F], _F]: ...
def returns(type: Any) -> Callable[[_F], _F]: ...

class _Lock:
    @overload
    def __call__(self, function: _F, /) -> _F: ...
    @overload
    def __call__(self, condition: bool, /) -> _Lock: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *error: object) -> None: ...

nogil: _Lock
gil: _Lock

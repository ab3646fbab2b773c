"""Prints the surface of the installed package's public modules, as JSON."""

import dis
import inspect
import json
import typing
from importlib import import_module

MODULES = ["arena", "bots", "client", "dealing", "errors", "games", "testing"]
_PROTOCOLS = {"__aenter__", "__aiter__", "__call__", "__enter__", "__iter__", "__len__"}


def public_names(module):
    """Its `__all__`, or else the classes that it defines."""
    own = (name for name, it in vars(module).items() if _is_ours(it) and name[0] != "_")
    return {name: getattr(module, name) for name in getattr(module, "__all__", own)}


def surface_of(things):
    public = {thing: name for name, thing in things.items() if inspect.isclass(thing)}
    surface = {}
    for name, thing in things.items():
        surface[name] = []
        if inspect.isclass(thing):
            surface |= _class(name, thing, public)
        elif callable(thing) and not typing.get_origin(thing):  # An alias of a type is callable.
            surface |= _call(name, thing) | _results(name, _hints(thing).get("return"), public)
    return surface


def _class(name, cls, public):
    bases = (base for base in cls.__mro__[1:] if base in public or base.__module__ == "builtins")
    surface = {f"{name} is a {base.__name__}": [] for base in bases}
    surface[f"a subclass of {name}"] = sorted(getattr(cls, "__abstractmethods__", ()))
    if not issubclass(cls, BaseException) or inspect.isfunction(cls.__init__):
        surface |= _call(name, cls)
    return surface | _members(name, cls, public)


def _members(name, cls, known):
    surface, hints = {}, _hints(cls)
    for member in _member_names(cls):
        path, thing = f"{name}.{member}", getattr(cls, member, None)
        surface[path] = []
        if inspect.isfunction(thing) or inspect.ismethod(thing):
            surface |= _call(path, thing)
        getter = getattr(thing, "fget", None) or getattr(thing, "func", thing)
        returned = _hints(getter).get("return") if inspect.isroutine(getter) else None
        surface |= _results(path, hints.get(member, returned), known)
        if getattr(thing, "fset", None):
            surface[f"{path} can be set"] = []
    return surface


def _member_names(cls):
    names = set()
    for base in filter(_is_ours, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
        if inspect.isfunction(init := vars(base).get("__init__")):
            names |= {op.argval for op in dis.get_instructions(init) if op.opname == "STORE_ATTR"}
    return sorted(name for name in names if name[0] != "_" or name in _PROTOCOLS)


def _results(path, hint, known):
    """A class that is only ever handed out goes by the way to it, so its own name may change."""
    cls, surface = typing.get_origin(hint) or hint, {}
    if _is_ours(cls) and cls not in known:
        surface |= _members(f"{path} ->", cls, {*known, cls})
    for part in typing.get_args(hint):
        surface |= _results(path, part, known)
    return surface


def _call(name, function):
    parameters = inspect.signature(function).parameters.values()
    surface, required = {}, []
    for position, each in enumerate(parameters):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            surface[f"{name}({each.kind.description})"] = []
            continue
        if each.kind is not each.POSITIONAL_ONLY:
            surface[f"{name}({each.name}=)"] = []
        if each.kind is not each.KEYWORD_ONLY:
            surface[f"{name}({each.name} at {position})"] = []
        if each.default is each.empty:
            required.append(each.name)
    awaited = "await " if inspect.iscoroutinefunction(function) else ""
    return surface | {f"{awaited}{name}()": required}


def _hints(thing):
    try:
        return typing.get_type_hints(thing)
    except NameError:  # It names something that is imported only for type checkers.
        return {}


def _is_ours(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("emptyseat")


if __name__ == "__main__":
    modules = [import_module(f"emptyseat.{name}") for name in MODULES]
    things = {f"{m.__name__}.{name}": it for m in modules for name, it in public_names(m).items()}
    print(json.dumps(surface_of(things)))

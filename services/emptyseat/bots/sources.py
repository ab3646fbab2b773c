"""The code that some modules can run, found by following their imports, and what it means.

Nothing is imported to find out. A source's meaning leaves out its comments, docstrings and layout.
"""

import ast
import re
import sys
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec, resolve_name
from pathlib import Path

OURS = "emptyseat"
# A kernel is known by its source, since what is compiled from it differs between machines.
_SUFFIXES = (".py", ".pyx", *EXTENSION_SUFFIXES)
_DIRECTIVE = re.compile(r"^#\s*(?:cython|distutils)\s*:.*", re.MULTILINE)
_CYTHON_IMPORT = re.compile(r"^\s*(?:from\s+([\w.]+)\s+c?import|c?import\s+([\w.]+))", re.MULTILINE)
_CYTHON_COMMENT = re.compile(r"^\s*#.*", re.MULTILINE)

Import = tuple[str, str | None]
"""A module, and the name that is taken from it if it isn't wanted whole."""


@dataclass
class Source:
    meaning: str
    imports: list[Import] = field(default_factory=list)
    texts: set[str] = field(default_factory=set)
    """The module's string constants."""
    exports: dict[str, Import] = field(default_factory=dict)
    """Where each name comes from, in a module that only gathers other modules' names."""


def reachable(modules: Iterable[str], ends: Container[str] = ()) -> dict[str, list[Source]]:
    """Those modules and all that they import from their own packages or from ours, by name.

    A module among the `ends` is listed, but has no sources and leads no further.
    """
    waiting: list[Import] = [(module, None) for module in modules]
    packages = {OURS, *(package_of(module) for module, _ in waiting)}
    found: dict[str, list[Source]] = {}
    seen: set[Import] = set()
    while waiting:
        module, name = wanted = waiting.pop()
        if wanted in seen or package_of(module) not in packages:
            continue
        seen.add(wanted)
        if name:
            waiting.append(_origin(module, name))
        elif module in ends:
            found[module] = []
        elif sources := _sources_of(module):
            found[module] = sources
            waiting += [each for source in sources for each in source.imports]
        if package_of(module) != OURS:  # Unlike ours, its `__init__` may set anything up.
            waiting.append((module.rpartition(".")[0], None))
    return found


def is_module(name: str) -> bool:
    if name in sys.modules:
        return True
    return all(map(str.isidentifier, name.split("."))) and bool(_sources_of(name))


def package_of(module: str) -> str:
    return module.partition(".")[0]


def places_of(package: str) -> list[Path]:
    """A top-level package's folders, or its file if it is a lone module."""
    if (loaded := sys.modules.get(package)) is not None:
        folders, file = getattr(loaded, "__path__", None), getattr(loaded, "__file__", None)
    elif spec := find_spec(package):
        folders, file = spec.submodule_search_locations, spec.origin
    else:
        return []
    return [Path(place) for place in folders or [file] if place]


def _origin(module: str, name: str) -> Import:
    """Where an imported name is defined, as far as one step tells."""
    sources = _sources_of(module)
    if sources and package_of(module) == OURS and name in sources[0].exports:
        return sources[0].exports[name]
    return f"{module}.{name}" if _sources_of(f"{module}.{name}") else module, None


@cache
def _sources_of(module: str) -> list[Source]:
    """Its own file, and then any Cython header beside it. Nothing if there is no such module."""
    package, *parts = module.split(".")
    for place in places_of(package):
        stem = (place if place.is_dir() else place.with_name(package)).joinpath(*parts)
        for base, parent in (stem / "__init__", module), (stem, module.rpartition(".")[0]):
            files = (Path(f"{base}{suffix}") for suffix in _SUFFIXES)
            if own := next(filter(Path.is_file, files), None):
                both = filter(Path.is_file, (own, Path(f"{base}.pxd")))
                return [_read(file, parent) for file in both]
    return []


def _read(file: Path, parent: str) -> Source:
    """`parent` is the package that the file's relative imports start from."""
    content = file.read_bytes()
    if file.suffix not in (".py", ".pyx", ".pxd"):
        return Source(content.hex())
    text = content.decode(errors="replace")
    source = Source("".join(map(str.strip, _DIRECTIVE.findall(text))))
    try:
        tree = ast.parse(content) if file.suffix == ".py" else None
    except SyntaxError:  # Of a module that is named, but that this Python never imports.
        tree = None
    if tree is None:
        lines = _CYTHON_COMMENT.sub("", text).splitlines()
        source.meaning += "\n".join(filter(None, map(str.rstrip, lines)))
        names = ("".join(groups) for groups in _CYTHON_IMPORT.findall(text))
        source.imports = [(_absolute(name, parent), None) for name in names]
        return source
    source.meaning += _spell(tree, source, parent)
    statements = [node for node in tree.body if not _says_nothing(node)]
    if all(isinstance(node, ast.ImportFrom) for node in statements):
        source.exports = dict(pair for node in statements for pair in _imported(node, parent))
    return source


def _spell(node: object, source: Source, parent: str) -> str:
    """A syntax tree as text, with its imports and strings noted in `source`.

    Unlike `ast.dump` it leaves out what is empty, which is where Python's versions differ.
    """
    if isinstance(node, list):
        return ",".join([_spell(each, source, parent) for each in node if not _says_nothing(each)])
    if isinstance(node, ast.Constant):
        if isinstance(node.value, str):
            source.texts.add(node.value)
        return ascii(node.value)
    if not isinstance(node, ast.AST):
        return ascii(node)
    if isinstance(node, ast.Import | ast.ImportFrom):
        source.imports += [each for _, each in _imported(node, parent)]
    elif isinstance(node, ast.JoinedStr):
        node.values = [part for part in node.values if getattr(part, "value", None) != ""]
    fields = [
        f"{name}={_spell(value, source, parent)}"
        for name in node._fields
        if (value := getattr(node, name, None))
    ]
    return f"{type(node).__name__}({';'.join(fields)})"


def _says_nothing(node: object) -> bool:
    """Whether a statement is a docstring, or the list of a module's public names."""
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assign(targets=[ast.Name(id="__all__")]):
            return True
    return False


def _imported(node: ast.stmt, parent: str) -> Iterator[tuple[str, Import]]:
    """Each name that a statement binds, and where it comes from."""
    if isinstance(node, ast.Import):
        for each in node.names:
            yield each.asname or each.name, (_absolute(each.name, parent), None)
    elif isinstance(node, ast.ImportFrom):
        module = _absolute("." * node.level + (node.module or ""), parent)
        for each in node.names:
            yield each.asname or each.name, (module, None if each.name == "*" else each.name)


def _absolute(module: str, parent: str) -> str:
    """Empty for a relative import that leads nowhere, which can't have run."""
    try:
        return resolve_name(module.removeprefix("cython.cimports."), parent)
    except ImportError:
        return ""

"""Finding games and bots: our own folders, and other packages' entry points."""

import logging
import pkgutil
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import entry_points

_log = logging.getLogger(__name__)
_loading: set[str] = set()


def folders(package: str) -> list[str]:
    """The names of a package's subpackages, none of which is imported to find out."""
    return [
        each.name for each in pkgutil.iter_modules(import_module(package).__path__) if each.ispkg
    ]


def load_plugins(group: str, register: Callable[[object], None]) -> None:
    """Register each entry point's object. One that fails is reported, and stops no other."""
    if group in _loading:  # A plug-in is looking up our games or bots as it is imported.
        return
    _loading.add(group)
    try:
        for entry in sorted(entry_points(group=group), key=lambda entry: entry.name):
            try:
                register(entry.load())
            except (Exception, SystemExit) as error:  # Another package can raise anything.
                _log.warning("plug-in %r (%s) was left out: %r", entry.name, entry.value, error)
    finally:
        _loading.remove(group)

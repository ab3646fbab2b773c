"""Loading other packages' games and bots from their entry points."""

import logging
from collections.abc import Callable
from importlib.metadata import entry_points

_log = logging.getLogger(__name__)
_loading: set[str] = set()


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

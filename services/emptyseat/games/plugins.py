"""Loading other packages' games and bots from their entry points."""

import logging
from collections.abc import Callable, Iterable
from importlib.metadata import EntryPoint, entry_points

_log = logging.getLogger(__name__)
_loading: set[str] = set()
_offered: list[tuple[object, EntryPoint]] = []


def load_plugins(group: str, register: Callable[[object], None]) -> None:
    """Register each entry point's object. One that fails is reported, and stops no other."""
    if group in _loading:  # A plug-in is looking up our games or bots as it is imported.
        return
    _loading.add(group)
    try:
        for entry in sorted(entry_points(group=group), key=lambda entry: entry.name):
            try:
                loaded = entry.load()
                things = list(loaded) if isinstance(loaded, Iterable) else [loaded]
                register(things if isinstance(loaded, Iterable) else loaded)
                _offered.extend((thing, entry) for thing in things)
            except (Exception, SystemExit) as error:  # Another package can raise anything.
                _log.warning("plug-in %r (%s) was left out: %r", entry.name, entry.value, error)
    finally:
        _loading.remove(group)


def entry_point_of(thing: object) -> EntryPoint | None:
    """The entry point that offered a game or a bot, or None if it is ours."""
    return next((entry for offered, entry in _offered if offered is thing), None)

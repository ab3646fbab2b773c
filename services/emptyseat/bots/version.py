"""A bot's version: a digest of the files that its moves can depend on.

Nobody has to raise it, so it can't go stale. The price is that a change which alters no move, such
as to a comment, makes a new version too.
"""

import sys
from functools import cache
from hashlib import blake2b
from importlib.metadata import entry_points
from pathlib import Path

from emptyseat.bots.bot import Bot
from emptyseat.bots.registry import BOTS_GROUP, is_plugged_in
from emptyseat.games.registry import built_in_games, find_game

_OURS = Path(__file__).parent.parent
# What a build or an import makes of the other files, which differs between machines.
_MADE = {".c", ".pyc", ".pyd", ".so"}


def version_of(bot: Bot) -> str:
    """Eight hex digits, the same wherever the same code and weights are installed."""
    plug_ins = []
    if bot.game not in built_in_games():
        plug_ins.append(type(find_game(bot.game)).__module__)
    if is_plugged_in(bot):
        plug_ins += [entry.module for entry in entry_points(group=BOTS_GROUP)]
    # A plug-in may build on any of our games.
    ours = ["bots", "games", "builtin" if plug_ins else f"builtin/{bot.game}"]
    places = [_OURS / folder for folder in ours]
    for package in sorted({module.partition(".")[0] for module in plug_ins}):
        places += _places_of(package)
    return blake2b(b"".join(map(_digest, places)), digest_size=4).hexdigest()


def _places_of(package: str) -> list[Path]:
    """Its folders, or its file if it is a lone module. Nothing if it failed to load."""
    module = sys.modules.get(package)
    places = getattr(module, "__path__", None) or [getattr(module, "__file__", None)]
    return [Path(place) for place in places if place]


@cache
def _digest(place: Path) -> bytes:
    digest = blake2b()
    for file in sorted(place.rglob("*")) if place.is_dir() else [place]:
        name = file.relative_to(place.parent)
        hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if file.is_file() and file.suffix not in _MADE and not hidden:
            digest.update(name.as_posix().encode() + blake2b(file.read_bytes()).digest())
    return digest.digest()

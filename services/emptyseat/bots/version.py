"""A bot's version, which is a digest of all that its moves can depend on, and its release.

That is the code which its game and its `parts` can reach, and the files that they read. So
nobody has to raise a version, and a comment or a change elsewhere leaves it as it is.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import blake2b, file_digest
from importlib import import_module, metadata
from pathlib import Path

from emptyseat.bots import registry
from emptyseat.bots.bot import Bot
from emptyseat.bots.free import free_bots
from emptyseat.bots.sources import OURS, Source, package_of, places_of, reachable
from emptyseat.games import registry as games
from emptyseat.games.bot_log import MAX_RELEASE_CHARACTERS
from emptyseat.games.plugins import entry_point_of

_REGISTRIES = {registry.__name__, games.__name__}
_LOADS_BY_NAME = ("import_module", "__import__")
# Code is covered as it is imported, and these others are for people and tools.
_NOT_DATA = {".py", ".pyx", ".pxd", ".pyi", ".pyc", ".c", ".typed", ".md", ".rst"}

Part = str | Path
"""A module's name, or a file."""


def version_of(bot: Bot) -> str:
    """Eight hex digits, the same wherever the same code and weights are installed."""
    code, files = _code_and_files(bot)
    parts = [f"{name}:{source.meaning}" for name in sorted(code) for source in code[name]]
    parts += [f"{bot.budget_ms:g}", *sorted(map(_digest, files))]
    return blake2b("\n".join(parts).encode(), digest_size=4).hexdigest()


def release_of(bot: Bot) -> str:
    """What to install to get this bot, such as `emptyseat 1.2.0, hearts 0.4`."""
    entries = filter(None, map(entry_point_of, (games.find_game(bot.game), bot)))
    plug_ins = {f"{each.dist.name} {each.dist.version}" for each in entries if each.dist}
    return ", ".join([_our_release(), *sorted(plug_ins)])[:MAX_RELEASE_CHARACTERS]


@cache
def _our_release() -> str:
    return f"{OURS} {metadata.version(OURS)}"


def _code_and_files(bot: Bot) -> tuple[dict[str, list[Source]], set[Path]]:
    parts = set(_parts_of(bot))
    while True:
        code = reachable((part for part in parts if isinstance(part, str)), ends=_REGISTRIES)
        more = set(_left_unsaid(bot.game, code)) - parts
        if not more:
            paths = (part for part in parts if isinstance(part, Path))
            return code, {file.resolve() for path in paths for file in _files_at(path)}
        parts |= more


def _parts_of(bot: Bot) -> Iterator[Part]:
    game = games.find_game(bot.game)
    yield type(game).__module__
    yield from (entry.module for entry in map(entry_point_of, (game, bot)) if entry)
    yield from bot.parts()


def _left_unsaid(game: str, code: dict[str, list[Source]]) -> Iterator[Part]:
    """What other packages' code may use without importing it, since they need declare nothing."""
    theirs = [(name, each) for name in code if package_of(name) != OURS for each in code[name]]
    for package in {package_of(name) for name, _ in theirs}:
        yield from filter(_is_data, (path for path, _ in _contents(package)))
    for name, source in theirs:
        if any(loader in source.meaning for loader in _LOADS_BY_NAME):
            yield from (module for _, module in _contents(package_of(name)))
    if theirs and not _REGISTRIES.isdisjoint(code):
        texts = {text for _, source in theirs for text in source.texts}
        for named in {game, *texts.intersection(games.game_names())}:
            yield from (part for bot in _within_reach(named, texts) for part in _parts_of(bot))


def _within_reach(game: str, texts: set[str]) -> Iterator[Bot]:
    """The bots that code with these strings may look up.

    They are any of ours, even one that a plug-in replaces, and the plug-ins' that it names.
    """
    named = {registry.split_name(text)[0] for text in texts}
    for level, bot in registry.bots_of(game).items():
        if level in named or not registry.is_plugged_in(bot):
            yield bot
    yield from free_bots(games.find_game(game))
    if game in games.built_in_games():
        yield from import_module(f"{OURS}.builtin.{game}.bots").BOTS


def _files_at(path: Path) -> Iterable[Path]:
    return filter(Path.is_file, path.rglob("*")) if path.is_dir() else [path]


def _contents(package: str) -> Iterator[tuple[Path, str]]:
    """Each file in a package's folders, with the name that it would have as a module."""
    for folder in places_of(package):
        for path in folder.rglob("*"):
            parts = path.relative_to(folder).parts
            if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
                yield path, ".".join([package, *parts[:-1], _stem(path)])


def _is_data(path: Path) -> bool:
    sources = (path.with_name(_stem(path) + suffix) for suffix in (".py", ".pyx"))
    compiled = path.suffix in (".so", ".pyd") and any(map(Path.exists, sources))
    return path.suffix not in _NOT_DATA and not compiled


def _stem(path: Path) -> str:
    return path.name.partition(".")[0]


def _digest(path: Path) -> str:
    try:
        status = path.stat()
        return f"{path.name}:{_digest_once(path, status.st_size, status.st_mtime_ns)}"
    except OSError:  # The level may play on without it, as `rated` does.
        return f"{path.name}:"


@cache
def _digest_once(path: Path, size: int, changed_at: int) -> str:
    """Many levels may share a large file, and training may replace it."""
    with path.open("rb") as file:
        return file_digest(file, blake2b).hexdigest()

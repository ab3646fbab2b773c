"""A bot is a function of a view, entropy and a budget."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from emptyseat.bots.sources import OURS, is_module, package_of
from emptyseat.errors import quoted, unknown

LEVELS = ("easy", "medium", "hard", "expert")
"""The levels that every built-in game has, weakest first."""
MAX_BUDGET_MS = 10_000


class Ask(msgspec.Struct, frozen=True, kw_only=True):
    """Everything that a bot gets besides its view."""

    entropy: int = 0
    """Below 2**64, and the same for a seat through a hand."""
    turn: int = 0
    budget_ms: float | None = None
    """How long to think. None asks for a fixed amount of work, and so a repeatable answer."""
    character: str | None = None
    form: float = 0.0
    """From -1 to 1: how the people at the table have lately done against bots."""
    humanlike: bool = False

    def fresh_entropy(self) -> int:
        """64 bits that are new each turn."""
        return mix(self.entropy, self.turn)


class Candidate(msgspec.Struct, frozen=True, omit_defaults=True):
    """A move that was weighed. A higher value is better, on a scale of the bot's own."""

    move: str
    value: float
    detail: dict[str, Any] | None = None


class Decision(msgspec.Struct, frozen=True):
    move: str
    reason: str
    """The name of the rule that chose it. This gives the hand away, so it is as secret."""
    candidates: tuple[Candidate, ...] = ()


@dataclass(frozen=True, slots=True)
class Bot:
    game: str
    level: str
    choose: Callable[[Any, Ask], Decision]
    """Takes a checked view of the seat to move. Threads may call it at the same time."""
    budget_ms: float = 0
    """Its usual thinking time. With any, workers run it off their event loop."""
    characters: tuple[str, ...] = ()
    unit: str = ""
    """What its values are in, such as "points", if they are sound enough to review a move by."""
    weigh: Callable[[Any, Ask, Sequence[str]], Sequence[float]] | None = None
    """Gives the values of any moves, in a game whose views list none to choose among."""
    prepare: Callable[[], object] | None = None
    """Loads what it needs, such as a file. If that raises Unavailable, no worker serves it."""
    depends_on: tuple[str | Path, ...] = ()
    """Any further modules, by name, and files or folders that decide its moves: see `parts`."""

    def __post_init__(self) -> None:
        if isinstance(self.depends_on, str | Path):
            raise TypeError("depends_on must be a tuple")
        for part in self.depends_on:
            if isinstance(part, str) and not is_module(part):
                raise ValueError(f"depends_on: {quoted(part)} is no module; give a file as a Path")

    def parts(self) -> tuple[str | Path, ...]:
        """What its version covers: `depends_on`, and the module of `choose` if that is ours.

        The modules that those import count too, as do its game and any plug-in that offers it.
        """
        function = self.choose.func if isinstance(self.choose, partial) else self.choose
        module = getattr(function, "__module__", None) or ""
        return (module, *self.depends_on) if package_of(module) == OURS else self.depends_on

    def check_character(self, character: str | None) -> None:
        if character is not None and character not in self.characters:
            raise unknown(f"{self.game} character", character, self.characters)


def mix(*numbers: int) -> int:
    """64 well-stirred bits that follow from these numbers alone."""
    return int.from_bytes(blake2b(repr(numbers).encode(), digest_size=8).digest())

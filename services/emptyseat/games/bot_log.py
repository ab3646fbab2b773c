"""What it takes to make a match's bot moves again, beyond the moves themselves.

A table is rewritten at every move, so this holds only changes and exceptions: a move by a rule of
thumb usually adds nothing.
"""

from typing import Annotated

import msgspec
from msgspec import Meta

OUTSIDE = "outside"
"""In place of a version, for a level that somebody else's workers serve."""
MAX_WORK_CHARACTERS = 256
MAX_RELEASE_CHARACTERS = 200

Turn = Annotated[int, Meta(ge=0)]
VersionText = Annotated[str, Meta(max_length=32)]
ReleaseText = Annotated[str, Meta(max_length=MAX_RELEASE_CHARACTERS)]
WorkText = Annotated[str, Meta(max_length=MAX_WORK_CHARACTERS)]


class Stint(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Which version of a level played, and what it was told, from one turn on."""

    turn: Turn = 0
    version: VersionText = ""
    """Empty if the worker didn't say."""
    form: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    humanlike: bool = False
    release: ReleaseText = ""
    """What to install to get that version, such as `emptyseat 1.2.0`. Empty in 0.1.0."""


class BotLog(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The part that grows as a table plays."""

    stints: dict[str, list[Stint]] = {}
    """By level, in the order of their turns."""
    work: dict[Turn, WorkText] = {}
    """By turn, for the moves in which the clock decided anything."""
    fallbacks: list[Turn] = []
    """The turns at which no bot answered, so that the game's default move was played."""

    def note_stint(self, level: str, stint: Stint) -> None:
        """Starts a new stint, unless the level's last one still holds."""
        stints = self.stints.setdefault(level, [])
        if not stints or stints[-1] != msgspec.structs.replace(stint, turn=stints[-1].turn):
            stints.append(stint)

    def add(self, later: "BotLog") -> None:
        """Takes in the log of turns that follow these."""
        for level, stints in later.stints.items():
            for stint in stints:
                self.note_stint(level, stint)
        self.work |= later.work
        self.fallbacks += later.fallbacks


class RecordedBots(BotLog, kw_only=True):
    """A record's `bots`: the log, with the parts that stay the same through a match."""

    seats: list[str | None]
    """Each seat's bot, such as `hard:vikram`. Null for a person."""
    dropped_in: dict[int, Turn] = {}
    """By seat, the turn from which a person played in place of its bot."""
    stand_in: str | None = None
    """The bot that made the people's forced moves."""
    entropy: Annotated[str, Meta(pattern="^[0-9a-fA-F]{16}$(?!\n)")]
    """The table's, in hex, since it doesn't fit a double."""

    def bot_at(self, seat: int, turn: int) -> str | None:
        """The seat's own bot at that turn. None if the seat was a person's."""
        return self.seats[seat] if turn < self.dropped_in.get(seat, turn + 1) else None

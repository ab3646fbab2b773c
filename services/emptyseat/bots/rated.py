"""The level `rated`, which plays at any rating by mixing the moves of a game's other levels.

Each level stands on a rung of a ladder. Between two rungs, a rated bot plays as the upper one
does, and now and then lapses into the lower one's move. So its mistakes are those of a slightly
weaker player, and they get cheaper as well as rarer as the rating rises.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec

from emptyseat.bots.bot import Ask, Bot, Decision, mix
from emptyseat.errors import BadInput, Unavailable, quoted

RATED = "rated"
LOWEST_RATING, USUAL_RATING, HIGHEST_RATING = 800, 1200, 1600
CAREFUL_RATING = 1000
"""From here up, a bot never lapses on a turn that needs care."""
FORM_SHIFT = 100
"""How far a form of 1 or -1 moves a rating."""
_RATING = re.compile("[1-9][0-9]{2,3}")
_LAPSES = 1
"""Names the stream that lapses are drawn from, so that no level's own chance follows it."""


@dataclass(frozen=True, slots=True)
class RatedBot(Bot):
    """Its character is a rating, a character of its levels, or both, as in `1350:vikram`."""

    rungs: Mapping[int, str] = field(default_factory=dict, compare=False)
    """The level that plays at each of some ratings, lowest first."""

    def check_character(self, character: str | None) -> None:
        Bot.check_character(self, _read(character, self.characters)[1])


@dataclass(frozen=True, slots=True)
class _Dial:
    ratings: Sequence[int]
    levels: Sequence[Bot]
    needs_care: Callable[[Any], bool]

    def __call__(self, view: Any, ask: Ask) -> Decision:
        rating, character = _read(ask.character, self.levels[-1].characters)
        rung = self._rung_for(clamp_rating(round(rating + FORM_SHIFT * ask.form)), view, ask)
        # Form has had its effect, and a level that heeds it would count it again.
        ask = msgspec.structs.replace(ask, character=character, form=0.0)
        for level in self.levels[rung:0:-1]:
            with suppress(Unavailable):  # A level that has lost a file stops no other.
                return level.choose(view, ask)
        return self.levels[0].choose(view, ask)

    def prepare(self) -> None:
        """Loads the levels' files now, and not within a move's budget."""
        for level in self.levels:
            with suppress(Unavailable):
                if level.prepare:
                    level.prepare()

    def _rung_for(self, rating: int, view: Any, ask: Ask) -> int:
        upper = bisect_left(self.ratings, rating, lo=1)
        lot = mix(ask.fresh_entropy(), _LAPSES) / 2**64

        def falls_short(low: int, high: int) -> bool:
            """Always at `low`, never from `high`, and ever less often in between."""
            return lot >= (rating - low) / (high - low)

        lapses = falls_short(self.ratings[upper - 1], self.ratings[upper]) and (
            falls_short(LOWEST_RATING, CAREFUL_RATING) or not self.needs_care(view)
        )
        return upper - 1 if lapses else upper


def rated_bot(
    levels: Iterable[Bot],
    rungs: Mapping[int, str],
    needs_care: Callable[[Any], bool] = lambda view: False,
    depends_on: Iterable[str] = (),
) -> Bot:
    """A game's `rated` level. `rungs` gives the level at each of some ratings, lowest first.

    A view `needs_care` if a slip there would make a partner swear. Only beginners make those.
    `depends_on` names the module that holds the rungs.
    """
    by_name = {bot.level: bot for bot in levels}
    dial = _Dial(list(rungs), [by_name[level] for level in rungs.values()], needs_care)
    best = dial.levels[-1]
    parts = (*depends_on, *(part for level in dial.levels for part in level.parts()))
    return RatedBot(
        best.game,
        RATED,
        dial,
        best.budget_ms,
        best.characters,
        prepare=dial.prepare,
        depends_on=parts,
        rungs=rungs,
    )


def clamp_rating(rating: int) -> int:
    return min(max(rating, LOWEST_RATING), HIGHEST_RATING)


def rating_in(name: str) -> int | None:
    """The N of a bot's name `rated:N`, or None for any other name."""
    level, rating, *_ = f"{name}:".split(":")
    return int(rating) if level == RATED and _RATING.fullmatch(rating) else None


def _read(text: str | None, characters: Sequence[str]) -> tuple[int, str | None]:
    """The rating and the character in what follows `rated:`. Raises BadInput."""
    if text is None or text in characters:
        return USUAL_RATING, text
    rating, colon, character = text.partition(":")
    if not (_RATING.fullmatch(rating) and LOWEST_RATING <= int(rating) <= HIGHEST_RATING):
        raise BadInput(
            f"the rating {quoted(rating)} must be a whole number from {LOWEST_RATING} to "
            f"{HIGHEST_RATING}, as in {RATED}:{USUAL_RATING}"
        )
    return int(rating), character if colon else None

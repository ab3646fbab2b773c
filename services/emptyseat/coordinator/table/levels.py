"""Which bots a table may seat, and the time that each gets."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from emptyseat.bots import bots_of, find_bot
from emptyseat.bots.rated import RATED, RatedBot, clamp_rating
from emptyseat.bots.registry import split_name
from emptyseat.errors import BadInput, quoted
from emptyseat.games import find_game, game_names
from emptyseat.games.registry import NAME

_LEVEL_UNDER_RATING = ((950, "easy"), (1100, "medium"), (1300, "hard"))
_RATING_ERROR = 150
"""How far the rating that a bot shows may be from its level's rung."""
_QUICK_MATCH_RUNGS = 4
"""How many of a game's levels, from the weakest, fill seats. A fifth is too costly."""
OUTSIDE_BUDGET_MS = 100.0
ANY = "all"

ByLevel = Mapping[tuple[str, str], float]
"""Milliseconds by game and level, either of which may be `all`."""


@dataclass(frozen=True, slots=True)
class LevelTiming:
    """The seconds that one level may think, and that a table waits for it."""

    game: str
    name: str
    budget: float
    deadline: float
    outside: bool = False
    """Whether somebody else's workers serve it."""


@dataclass(frozen=True)
class Levels:
    outside: frozenset[tuple[str, str]] = frozenset()
    """Games and levels that somebody else's workers serve. None of them is installed."""
    budgets_ms: ByLevel = field(default_factory=dict)
    deadlines_ms: ByLevel = field(default_factory=dict)
    _timings: dict[tuple[str, str], LevelTiming] = field(default_factory=dict, init=False)

    def all(self) -> list[tuple[str, str]]:
        ours = [(game, level) for game in game_names() for level in bots_of(game)]
        return [*ours, *sorted(self.outside)]

    def check(self) -> None:
        """Raises BadInput for a time that names no level, or that no bot could keep."""
        for setting, times in (("BUDGET_MS", self.budgets_ms), ("DEADLINE_MS", self.deadlines_ms)):
            for key in times:
                if not any(key in _keys(game, level) for game, level in self.all()):
                    raise BadInput(
                        f"EMPTYSEAT_{setting}: there is no level {quoted('/'.join(key))}"
                    )
        for game, level in self.all():
            if self.deadline_ms(game, level) <= self.budget_ms(game, level):
                raise BadInput(f"EMPTYSEAT_DEADLINE_MS: {game}/{level} needs more than its budget")

    def check_seatable(self, game: str, name: str) -> None:
        level, character = split_name(name)
        if (game, level) not in self.outside:
            try:
                find_bot(game, name)
            except BadInput as error:
                others = {each for of, each in self.outside if of == game}
                also = sorted(others) if level not in bots_of(game) else []
                raise BadInput(", ".join([str(error), *also])) from None
        elif character is not None and not NAME.fullmatch(character):
            raise BadInput(f"the character {quoted(character)} must match {NAME.pattern}")

    def timing(self, game: str, level: str) -> LevelTiming:
        if (game, level) not in self._timings:
            budget, deadline = self.budget_ms(game, level), self.deadline_ms(game, level)
            outside = (game, level) in self.outside
            timing = LevelTiming(game, level, budget / 1000, deadline / 1000, outside)
            self._timings[game, level] = timing
        return self._timings[game, level]

    def budget_ms(self, game: str, level: str) -> float:
        bot = bots_of(game).get(level)
        return _look_up(self.budgets_ms, game, level, bot.budget_ms if bot else OUTSIDE_BUDGET_MS)

    def deadline_ms(self, game: str, level: str) -> float:
        """How long a table waits for a level: by default, a second beyond its budget."""
        return _look_up(self.deadlines_ms, game, level, 1000 + self.budget_ms(game, level))

    def stand_in(self, game: str, name: str | None) -> str:
        """The bot that sees people's views, which an outside bot never may. Raises BadInput."""
        name = name or self._nearest(game, "hard")
        if (game, split_name(name)[0]) in self.outside:
            raise BadInput(f"stand_in: {quoted(name)} is an outside bot, so it can't stand in")
        find_bot(game, name)
        return name

    def has_rated_bots(self, game: str) -> bool:
        return isinstance(bots_of(game).get(RATED), RatedBot)

    def quick_match_bot(
        self, game: str, rating: int, near: tuple[int, int], *, rated: bool
    ) -> tuple[str, int]:
        """A bot and the rating that it shows: true to its play, and then if possible `near`."""
        dial, fixed = bots_of(game).get(RATED), find_game(game).quick_match_level
        if rated and isinstance(dial, RatedBot):
            return f"{RATED}:{clamp_rating(rating)}", clamp_rating(rating)
        usual = next((level for limit, level in _LEVEL_UNDER_RATING if rating < limit), "expert")
        rungs = list(dial.rungs.items()) if isinstance(dial, RatedBot) else []
        choices = [
            (level, min(max(rating, plays_at - _RATING_ERROR), plays_at + _RATING_ERROR))
            for plays_at, level in (rungs if fixed else rungs[:_QUICK_MATCH_RUNGS])
            if fixed in (None, level)
        ]

        def fault(choice: tuple[str, int]) -> tuple[int, int, bool]:
            level, shown = choice
            return max(0, near[0] - shown, shown - near[1]), abs(shown - rating), level != usual

        return min(choices, key=fault, default=(self._nearest(game, fixed or usual), rating))

    def _nearest(self, game: str, level: str) -> str:
        """The level, or the last bot of a plug-in's game that doesn't have it."""
        levels = list(bots_of(game))
        return level if level in levels or not levels else levels[-1]


def _look_up(settings: ByLevel, game: str, level: str, usual: float) -> float:
    return next((settings[key] for key in _keys(game, level) if key in settings), usual)


def _keys(game: str, level: str) -> list[tuple[str, str]]:
    """The settings that can apply to a level, the most particular first."""
    return [(game, level), (game, ANY), (ANY, level), (ANY, ANY)]

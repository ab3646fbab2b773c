"""What a load test asks of its target."""

import secrets
from dataclasses import dataclass

from emptyseat.api.seat import HELLOS_A_SECOND
from emptyseat.api.tables import DAY, PACE_SPREAD
from emptyseat.bots import bots_of
from emptyseat.client import NewTable, Player, TableSettings
from emptyseat.errors import BadInput
from emptyseat.games import find_game
from emptyseat.games.abilities import has_rounds

_USUAL_LEVEL = "hard"
_RAMP_TABLES_A_SECOND = 200
# A stand-in that played for a waiting person would hide the stall.
_LONGEST_CLOCK_SECONDS = 3600


@dataclass(frozen=True, kw_only=True)
class Workload:
    games: tuple[str, ...]
    tables: int
    seconds: float
    levels: tuple[str, ...] = ()
    """With none, each game's hard bot, or its strongest if it has no such level."""
    people: int = 0
    drop_ins: int = 0
    """How many more people take bots' seats once play has begun, in a game that has rounds."""
    correspondence: bool = False
    """Whether people connect only for a moment, once a pause, so that their tables sleep."""
    strangers: bool = False
    """Whether no player comes twice. Otherwise ids are reused, to leave a target few forms."""
    pace_ms: int = 1000
    ramp_seconds: float | None = None
    drop_chance: float = 0.01
    """That a person drops their connection after a move, and comes back."""
    stall_seconds: float = 30

    @property
    def mean_pause(self) -> float:
        """In seconds. Visits keep within a seat's limit of hellos."""
        return max(self.pace_ms / 1000, self.correspondence / HELLOS_A_SECOND)

    @property
    def longest_pause(self) -> float:
        return (1 + PACE_SPREAD) * self.mean_pause

    @property
    def ramp(self) -> float:
        """Seconds over which tables start: by default a pause at least, to put them out of step."""
        if self.ramp_seconds is not None:
            return self.ramp_seconds
        return max(self.tables / _RAMP_TABLES_A_SECOND, self.pace_ms / 1000)

    def orders(self, feed: str) -> list[NewTable]:
        """The tables to create: one for each game and level. Raises BadInput."""
        if not self.people and (self.drop_ins or self.correspondence):
            raise BadInput(
                f"{'--drop-ins' if self.drop_ins else '--correspondence'} needs --people"
            )
        orders = [
            self._order(game, level, feed)
            for game in self.games
            for level in self.levels or [_usual_level(game)]
        ]
        if self.drop_ins and not any(order.settings.drop_in for order in orders):
            raise BadInput(f"--drop-ins: a match of {' or '.join(self.games)} has only one round")
        return orders

    def player(self, place: int, seat: int) -> Player:
        who = secrets.token_hex(8) if self.strangers else f"{place}-{seat}"
        return Player(id=f"emptyseat-load-{who}", name=f"Simulated {seat}")

    def _order(self, game: str, level: str, feed: str) -> NewTable:
        rules = find_game(game)
        drop_in = self.drop_ins > 0 and has_rounds(rules, rules.usual_seats, rules.read_options({}))
        seats = _seats(game, self.people + drop_in * self.drop_ins)
        settings = TableSettings(
            pace_ms=0 if self.correspondence else self.pace_ms,
            feed=feed,
            turn_seconds=DAY if self.correspondence else _LONGEST_CLOCK_SECONDS,
            ready_seconds=_LONGEST_CLOCK_SECONDS,
            hints=True,
            correspondence=self.correspondence,
            drop_in=drop_in,
            stand_in=next(iter(bots_of(game))),
        )
        bots = [level] * (seats - self.people)
        return NewTable(game=game, seats=seats, bots=bots, settings=settings)


def new_feed() -> str:
    """A feed's name for one run, so that several generators can share a target."""
    return f"load-{secrets.token_hex(8)}"


def _usual_level(game: str) -> str:
    levels = list(bots_of(game))
    return _USUAL_LEVEL if _USUAL_LEVEL in levels else levels[-1]


def _seats(name: str, people: int) -> int:
    game = find_game(name)
    for seats in (game.usual_seats, *sorted(game.seat_counts)):
        if seats >= people:
            return seats
    raise BadInput(f"--people: {name} has at most {max(game.seat_counts)} seats, not {people}")

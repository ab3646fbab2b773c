"""Who plays with and against whom, as a table's game says."""

from typing import NamedTuple

import msgspec

from emptyseat.coordinator.table.referee import RulesCrashed
from emptyseat.games import find_game
from emptyseat.games.game import AnyGame
from emptyseat.stored.table import StoredTable


class Sides(NamedTuple):
    """Both are by seat."""

    side: list[int | None]
    opponents: list[set[int]]


def sides_in(game: AnyGame, size: int) -> Sides:
    """Raises whatever the game's own code does."""
    seats = range(size)
    said = [game.side(n) for n in seats], [game.opponents(n, size) for n in seats]
    return msgspec.convert(said, Sides)


def sides_at(stored: StoredTable) -> Sides:
    """Raises RulesCrashed, unless that has closed the table already. Then there are none."""
    size = len(stored.seats)
    try:
        return sides_in(find_game(stored.game), size)
    except Exception as error:
        if stored.closed != "rules_error":
            raise RulesCrashed from error
        return Sides([None] * size, [set()] * size)

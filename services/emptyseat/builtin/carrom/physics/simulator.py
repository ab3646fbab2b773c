"""Strokes played out on a board, for the referee and the bots alike."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from emptyseat.builtin.carrom.board import Board
from emptyseat.builtin.carrom.physics.measures import Physics, Point
from emptyseat.builtin.carrom.physics.table_kernel import CarromTable, Waypoint

Motion = tuple[float, float, float, float]
"""A disc's x, y, vx and vy."""


class Drops(NamedTuple):
    """What a stroke pocketed."""

    white: int = 0
    black: int = 0
    queen: bool = False
    striker: bool = False


class Aftermath(NamedTuple):
    board: Board
    """With the pieces where they stopped, and nothing else changed."""
    drops: Drops
    impact: Motion | None
    """The striker as it met the tower. The stroke then waits for a scatter."""


class Simulator:
    """Tries strokes on one board. Each thread needs its own."""

    def __init__(self, physics: Physics, board: Board) -> None:
        self._board = board
        self._table = CarromTable(physics, board.discs(), board.tower)
        self._striker = len(board.discs())

    def play(self, striker: Motion, coin_velocities: Sequence[Point] = ()) -> Aftermath:
        table, before = self._table, self._board
        table.launch(striker, coin_velocities)
        foul = bool(table.run() >> self._striker)
        if before.tower:
            return Aftermath(before, Drops(striker=foul), table.impact())
        whites, blacks = len(before.white), len(before.black)
        white = table.left(0, whites)
        black = table.left(whites, whites + blacks)
        queen = table.left(whites + blacks, self._striker)
        queen_dropped = before.queen is not None and not queen
        return Aftermath(
            replace(before, white=white, black=black, queen=queen[0] if queen else None),
            Drops(whites - len(white), blacks - len(black), queen_dropped, foul),
            None,
        )

    def trace(self, striker: Motion, coin_velocities: Sequence[Point] = ()) -> list[Waypoint]:
        """The same stroke as timed events. Discs are numbered as in `Board.discs`."""
        self._table.launch(striker, coin_velocities)
        return self._table.trace()

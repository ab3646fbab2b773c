"""Carrom's options and view. Nothing is hidden, so every seat sees the same board."""

from typing import Annotated, Literal

from msgspec import Meta

from emptyseat.builtin.carrom import classic, tal_gach
from emptyseat.builtin.carrom.board import Board
from emptyseat.builtin.carrom.physics.measures import Physics
from emptyseat.builtin.carrom.verdict import Mode, Scores
from emptyseat.games import Options, View

SEAT_COUNTS = (2, 4)


class CarromOptions(Options, frozen=True):
    mode: Literal["classic", "tal-gach"] = "classic"
    boards: Annotated[int, Meta(ge=1, le=100)] = 1
    physics: Physics = Physics()
    first_seat: Annotated[int, Meta(ge=0, le=3)] = 0
    """Who breaks the first board."""

    def __post_init__(self) -> None:
        if self.is_tal_gach and self.boards > 1:
            raise ValueError("Tal Gach is played on one board, so `boards` must be 1")

    @property
    def is_tal_gach(self) -> bool:
        return self.mode == "tal-gach"

    @property
    def rules(self) -> Mode:
        return tal_gach if self.is_tal_gach else classic


class CarromView(View, frozen=True, kw_only=True):
    options: CarromOptions
    seats: int
    board: Board
    boards_played: int
    scores: Scores
    """By side."""

"""Tarot's options, its view, and the numbers that depend on the table or the contract."""

from typing import Annotated, Literal

import msgspec

from emptyseat.games import Options, Play, View

Contract = Literal["petite", "garde", "garde-sans", "garde-contre"]
Phase = Literal["bid", "call", "discard", "slam", "play", "over"]

SEAT_COUNTS = (3, 4, 5)
SEATS_WITH_A_CALL = 5
HAND_SIZE = {3: 24, 4: 18, 5: 15}
CHIEN_SIZE = {3: 6, 4: 6, 5: 3}
HANDFUL_BONUS = {
    3: {13: 20, 15: 30, 18: 40},
    4: {10: 20, 13: 30, 15: 40},
    5: {8: 20, 10: 30, 13: 40},
}
"""By seats, and then by the number of trumps shown."""

MULTIPLIER: dict[Contract, int] = {"petite": 1, "garde": 2, "garde-sans": 4, "garde-contre": 6}
CONTRACTS = tuple(MULTIPLIER)
TURNS_THE_CHIEN = ("petite", "garde")


class TarotOptions(Options, frozen=True):
    hands: Annotated[int, msgspec.Meta(ge=1, le=30)] = 3
    dealer: Annotated[int, msgspec.Meta(ge=0)] | None = None
    """Who deals first. None is the last seat."""


class ScoreSheet(msgspec.Struct, frozen=True, kw_only=True):
    """How one hand was scored. Each part of the unit is signed, as the attack counts it."""

    taker: int
    partner: int | None
    contract: Contract
    points: float
    oudlers: int
    target: int
    made: bool
    margin: int
    multiplier: int
    contract_score: int
    handful_bonus: int
    petit_bonus: int
    slam_bonus: int
    unit: int
    scores: tuple[int, ...]


class TarotView(View, frozen=True, kw_only=True):
    options: TarotOptions
    phase: Phase
    """It is "over" before the first deal, between hands and after the match."""
    dealer: int
    hand: tuple[str, ...]
    bids: tuple[str, ...]
    """In the order spoken, from the seat after the dealer."""
    taker: int | None
    """The seat with the best bid so far."""
    contract: Contract | None
    called: str | None
    chien: tuple[str, ...]
    """Empty unless it was turned."""
    discards: tuple[str, ...]
    """All of them for the taker. For other seats, only the trumps."""
    slam: bool
    """Whether one was announced."""
    handfuls: tuple[tuple[str, ...], ...]
    """For each seat, the trumps that it showed."""
    tricks: tuple[tuple[Play, ...], ...]
    """This hand's finished tricks."""
    trick: tuple[Play, ...]
    scores: tuple[int, ...]
    sheets: tuple[ScoreSheet, ...] = ()
    """One for each finished hand. No bot reads them, so another game server may leave them out."""

    @property
    def seats(self) -> int:
        return len(self.scores)

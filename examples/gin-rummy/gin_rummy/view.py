"""The moves, the options, and what one seat may know."""

from typing import Annotated, Literal

from msgspec import Meta

from emptyseat.games import Notation, Options, View
from gin_rummy.melds import PACK

DRAWS = {"offer": ("pass", "take"), "refused": ("draw",), "draw": ("draw", "take")}
THROWS = [f"{verb} {card}" for verb in ("discard", "knock") for card in PACK.names]
SAYINGS = {"stock": "draw", "upcard": "take", "throw": "discard", "gin": "knock"}
NOTATION = Notation(["pass", "take", "draw", *THROWS], PACK, SAYINGS)


class GinOptions(Options, frozen=True):
    points: Annotated[int, Meta(ge=1, le=500)] = 100
    hands: Annotated[int, Meta(ge=1, le=100)] = 25  # Or seats that never knock would never end.
    first_seat: Annotated[int, Meta(ge=0, le=1)] = 0  # Who is offered the first upcard.


class GinView(View, frozen=True, kw_only=True):
    options: GinOptions
    scores: tuple[int, int]
    deals: int
    phase: Literal["offer", "refused", "draw", "discard"]
    hand: tuple[str, ...]
    upcard: str | None
    discards: tuple[str, ...]  # Under the upcard, from the bottom.
    stock: int
    known: tuple[tuple[str, ...], tuple[str, ...]]  # What each seat took, and still holds.
    thrown: tuple[tuple[str, ...], tuple[str, ...]]  # What each seat has discarded.
    just_taken: str | None
    takes: int

    def pile(self) -> list[str]:
        return [*self.discards, self.upcard] if self.upcard else list(self.discards)

"""Euchre's options and view."""

from typing import Annotated, Literal

from msgspec import Meta, structs

from emptyseat.games import Options, Play, View

MAX_POINTS = 100

Phase = Literal["deal", "bid", "discard", "defend", "play", "over"]
_Points = Annotated[int, Meta(ge=0)]


class EuchreOptions(Options, frozen=True):
    stick_the_dealer: bool = True
    points: Annotated[int, Meta(ge=1, le=MAX_POINTS)] = 10
    dealer: Annotated[int, Meta(ge=0, le=3)] = 3
    score: tuple[_Points, _Points] = (0, 0)
    canadian_loner: bool = False
    must_hold_trump: bool = False
    discard_upcard: bool = False
    loner_left_leads: bool = False
    defend_alone: bool = False


HOUSE_RULES = tuple(field.name for field in structs.fields(EuchreOptions) if field.default is False)


class EuchreView(View, frozen=True, kw_only=True):
    """Between hands and at the end, it still shows the hand just played."""

    options: EuchreOptions
    phase: Phase
    score: tuple[int, int]
    """The points of seats 0 and 2, then of seats 1 and 3."""
    dealer: int
    hand: tuple[str, ...]
    upcard: str | None
    """None only before the first deal."""
    bids: tuple[Play, ...]
    """The passes, the bid that made trump, and then any defenders' answers to a loner."""
    trump: str | None
    maker: int | None
    alone: bool
    discard: str | None
    """Only ever the seat's own."""
    tricks: tuple[tuple[Play, ...], ...]
    """This hand's finished tricks."""
    trick: tuple[Play, ...]
    taken: tuple[int, int]
    """Each side's tricks in this hand."""

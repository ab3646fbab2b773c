"""The cards, the options, and what one seat may know. A set of cards is a bitmask."""

from typing import Annotated

from msgspec import Meta

from emptyseat.games import Knowledge, Notation, Options, Pack, Play, Ranking, View, walk_tricks

PACK = Pack("2 3 4 5 6 7 8 9 10 J Q K A")
SPADES = PACK.suits[3]
RANKING = Ranking(PACK, trumps=PACK.show(SPADES))
NIL = 0
BIDS = ("nil", *(f"bid {tricks}" for tricks in range(1, 14)))
NOTATION = Notation([*BIDS, *PACK.names], PACK, dict.fromkeys(["bid nil", "bid 0", "0"], "nil"))

Bid = Annotated[int, Meta(ge=0, le=13)] | None
BySeat = tuple[int, int, int, int]


class SpadesOptions(Options, frozen=True):
    points: Annotated[int, Meta(ge=1, le=1000)] = 500
    first_seat: Annotated[int, Meta(ge=0, le=3)] = 0  # Who bids and leads first.


class SpadesView(View, frozen=True, kw_only=True):
    options: SpadesOptions
    scores: BySeat  # Partners have the same score, and the same bags.
    bags: BySeat
    dealer: Annotated[int, Meta(ge=0, le=3)]
    bids: tuple[Bid, Bid, Bid, Bid]  # 0 is nil.
    taken: BySeat  # The tricks of this hand.
    hand: tuple[str, ...]
    tricks: tuple[tuple[Play, ...], ...]
    trick: tuple[Play, ...]


def knowledge_of(view: SpadesView) -> Knowledge:
    """Where the cards can be: a seat that leads spades unbroken has nothing else."""
    allowed = [PACK.all] * 4
    for trick in (*view.tricks, view.trick):
        if spades := [play for play in trick if play[1][-1] == "S"]:
            if spades[0] == trick[0]:
                leader = trick[0][0]
                earlier = (card for t in view.tricks for seat, card in t if seat == leader)
                allowed[leader] = SPADES | PACK.mask(earlier)
            break
    return walk_tricks(view, RANKING, sizes=[13] * 4, known=[0] * 4, allowed=allowed)

"""The moves that are worth a search's time."""

from typing import NamedTuple

from emptyseat.builtin.tarot.bots.counting import CountedPosition
from emptyseat.builtin.tarot.bots.picks import suits
from emptyseat.builtin.tarot.cards import (
    HALF_POINTS,
    HONOURS,
    PACK,
    PLAIN,
    RANKING,
    highest,
    lowest,
)
from emptyseat.builtin.tarot.view import CHIEN_SIZE, CONTRACTS, Contract
from emptyseat.games.cards.pack import each


class Plan(NamedTuple):
    """A move before the play, with the terms that it leads to. Habit settles the rest."""

    move: str
    taker: int
    contract: Contract
    called: int | None = None
    discards: int = 0


def bid_plans(p: CountedPosition) -> list[Plan]:
    """The bids to weigh. Passing is one only when it means defending against a bid already made."""
    view = p.view
    plans = [Plan(bid, view.seat, bid) for bid in CONTRACTS if bid in view.legal]
    if view.taker is None or view.contract is None or "pass" not in view.legal:
        return plans
    return [Plan("pass", view.taker, view.contract), *plans]


def call_plans(p: CountedPosition) -> list[Plan]:
    assert p.view.contract is not None
    return [
        Plan(f"call {PACK.names[card]}", p.view.seat, p.view.contract, called=card)
        for card in each(p.offered)
    ]


def discard_plans(p: CountedPosition) -> list[Plan]:
    """For each suit: to void it, to bank its best card, or to drop its lowest."""
    assert p.view.contract is not None
    room = CHIEN_SIZE[p.view.seats] - len(p.view.discards)
    choices = []
    for suit in suits(p.offered):
        choices += [suit] if suit.bit_count() <= room else []
        choices += [1 << highest(suit), 1 << lowest(suit)]
    return [
        Plan(
            f"discard {PACK.names[highest(cards)]}",
            p.view.seat,
            p.view.contract,
            p.turn.called,
            discards=cards | p.turn.discards,
        )
        for cards in dict.fromkeys(choices)
    ]


def distinct_cards(p: CountedPosition) -> list[int]:
    """Of playable cards worth the same, with no live card between them, only the lowest."""
    playable = p.offered
    live = p.knowledge.unseen | p.hand | 1 << p.best

    def repeats_the_one_below(card: int) -> bool:
        below = highest(live & RANKING.suit_with[card] & (1 << card) - 1)
        return below >= 0 and playable >> below & 1 == 1 and HALF_POINTS[below] == HALF_POINTS[card]

    return [card for card in each(playable) if not repeats_the_one_below(card)]


def promising_cards(p: CountedPosition) -> list[int]:
    """Of a suit's small cards, only the lowest and the highest."""
    cards = distinct_cards(p)
    small = sum(1 << card for card in cards) & PLAIN & ~HONOURS
    middling = sum(suit & ~(1 << highest(suit) | 1 << lowest(suit)) for suit in suits(small))
    return [card for card in cards if not middling >> card & 1]

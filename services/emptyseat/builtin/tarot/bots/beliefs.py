"""What a seat knows of the deal for certain, and what it merely suspects."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from emptyseat.builtin.tarot.bots.partner import signs_of_partnership
from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.notation import BIDS
from emptyseat.builtin.tarot.view import TarotView
from emptyseat.games.cards.tricks import Knowledge

STRENGTHS = 32
"""A dealt hand's strength is its trumps and kings, and 2 for each oudler: always below this."""
_NO_CLUE = (1.0,) * STRENGTHS


class Beliefs(NamedTuple):
    """Each list has an entry for every seat, and a last one for the chien or the discards."""

    knowledge: Knowledge
    known: list[int]
    """The cards that are seen to be there, or were played from there."""
    turned: int
    """The cards of the chien, which no bid could rest on."""
    bid_odds: list[Sequence[float]]
    """How likely the seat's bid was, for each strength."""
    hidden_call: int
    partner_odds: list[float]
    """How likely the play was, if the called card is hidden there."""


def form_beliefs(view: TarotView, knowledge: Knowledge) -> Beliefs:
    known = [held | gone for held, gone in zip(knowledge.known, knowledge.played, strict=True)]
    hidden_call = 0 if view.called is None else PACK.mask([view.called]) & knowledge.unseen
    return Beliefs(
        knowledge,
        known,
        turned=PACK.mask(view.chien),
        bid_odds=_bid_odds(view),
        hidden_call=hidden_call,
        partner_odds=signs_of_partnership(view) if hidden_call else [1.0] * len(known),
    )


def _bid_odds(view: TarotView) -> list[Sequence[float]]:
    odds: list[Sequence[float]] = [_NO_CLUE] * (view.seats + 1)
    strength_to_bid = TUNING.at(view.seats).strength_to_bid
    best = "pass"
    for spoken, bid in enumerate(view.bids, start=1):
        seat = (view.dealer + spoken) % view.seats
        if bid == "pass":
            least_bid = BIDS[BIDS.index(best) + 1]
            odds[seat] = [1 - chance for chance in _chances_to_bid(strength_to_bid[least_bid])]
        else:
            odds[seat], best = _chances_to_bid(strength_to_bid[bid]), bid
    return odds


def _chances_to_bid(needed: float) -> list[float]:
    """Players differ, so the line between passing and bidding is a soft one."""
    return [1 / (1 + exp((needed - strength) / TUNING.bid_spread)) for strength in range(STRENGTHS)]

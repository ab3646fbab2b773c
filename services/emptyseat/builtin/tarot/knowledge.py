"""What a view proves about the cards that its seat can't see."""

from typing import NamedTuple

from emptyseat.builtin.tarot.cards import (
    EXCUSE,
    KINGS,
    PACK,
    PETIT,
    PLAIN,
    RANKS,
    SUIT_MASKS,
    SUIT_OF,
    TRUMPS,
    above,
)
from emptyseat.builtin.tarot.view import CHIEN_SIZE, HAND_SIZE, TarotView
from emptyseat.errors import BadView

_ABOVE = tuple(map(above, range(len(PACK.names))))


class Evidence(NamedTuple):
    """Each list has an entry for every seat, and a last one for the chien or the discards."""

    unseen: int
    hidden: list[int]
    """How many of the unseen cards are there."""
    barred: list[int]
    """The cards that can't be there, or couldn't have been before they were played."""
    played: list[int]

    def may_hold(self, place: int) -> int:
        return self.unseen & ~self.barred[place] if self.hidden[place] else 0


def gather_evidence(view: TarotView) -> Evidence:
    """Raises BadView if a seat played a card that it had shown it didn't hold."""
    seats = view.seats
    barred = _barred_before_the_play(view)
    played = _follow_the_tricks(view, barred)
    discards = PACK.mask(view.discards)
    hidden = [HAND_SIZE[seats] - cards.bit_count() for cards in played]
    hidden[view.seat] = 0
    holds_the_chien = view.chien and view.seat == view.taker
    hidden[seats] = 0 if holds_the_chien else CHIEN_SIZE[seats] - len(view.discards)
    unseen = PACK.all & ~(PACK.mask(view.hand) | discards | sum(played))
    return Evidence(unseen, hidden, barred, played)


def _barred_before_the_play(view: TarotView) -> list[int]:
    aside = view.seats
    barred = [0] * (aside + 1)
    if view.taker is None:
        return barred

    def confine(cards: int, *places: int) -> None:
        for place in range(aside + 1):
            barred[place] |= 0 if place in places else cards

    if view.chien:
        confine(PACK.mask(view.chien), view.taker, aside)
        barred[aside] |= PACK.all & ~PLAIN | KINGS
    if PACK.mask(view.discards) & TRUMPS:
        barred[view.taker] |= PLAIN & ~KINGS
    if view.called is not None:
        # A lower honour can be called only from a hand with all the honours that outrank it.
        outranking = _ranks_above(PACK.index[view.called])
        confine(outranking, view.taker, *([aside] if view.chien else []))
    for seat, names in enumerate(view.handfuls):
        if shown := PACK.mask(names):
            confine(shown, seat)
            barred[seat] |= TRUMPS & ~shown if shown >> EXCUSE else 0
    return barred


def _ranks_above(honour: int) -> int:
    higher_clubs = _ABOVE[honour % RANKS]
    return sum(higher_clubs << RANKS * suit for suit in range(len(SUIT_MASKS)))


def _follow_the_tricks(view: TarotView, barred: list[int]) -> list[int]:
    """Every seat's cards played so far. Adds its voids and its trump ceiling to `barred`."""
    played = [0] * len(barred)
    index = PACK.index
    for trick in (*view.tricks, view.trick):
        led = top_trump = 0
        for seat, name in trick:
            card = index[name]
            bit = 1 << card
            if barred[seat] & bit:
                field = "trick" if trick is view.trick else "tricks"
                raise BadView(field, f"seat {seat} played a card that it can't have held")
            played[seat] |= bit
            if card == EXCUSE:
                continue
            led = led or SUIT_OF[card]
            if not led & bit:
                barred[seat] |= led if card >= PETIT else led | TRUMPS
            if card >= PETIT:
                if card < top_trump:
                    barred[seat] |= _ABOVE[top_trump]
                else:
                    top_trump = card
    return played


def known_partner(view: TarotView) -> int | None:
    """The holder of the called card, if this seat knows: the taker itself when it is alone."""
    if view.called is None or view.called in view.chien or view.called in view.discards:
        return view.taker
    if view.called in view.hand:
        return view.seat
    for trick in (*view.tricks, view.trick):
        for seat, name in trick:
            if name == view.called:
                return seat
    return None

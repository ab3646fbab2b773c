"""Working out from the play who holds the called card."""

from collections.abc import Iterator, Sequence

from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.cards import HONOURS, PACK, PETIT, TRUMPS
from emptyseat.builtin.tarot.scoring import trick_winner
from emptyseat.builtin.tarot.view import TarotView
from emptyseat.games import Play
from emptyseat.games.cards.tricks import Knowledge

_GIFTS = HONOURS | 1 << PETIT


def partner_odds(view: TarotView, knowledge: Knowledge) -> list[float]:
    """For each seat and then the chien, relative odds that the hidden called card is there."""
    assert view.called is not None
    called = PACK.mask([view.called])
    signs = signs_of_partnership(view)
    return [
        hidden * signs[place] if knowledge.may_hold(place) & called else 0
        for place, hidden in enumerate(knowledge.counts)
    ]


def signs_of_partnership(view: TarotView) -> list[float]:
    """For each seat and then the chien, how much likelier the play is if the card is there."""
    signs = [1.0] * (view.seats + 1)
    if view.taker is not None:
        signs[view.taker] = TUNING.own_call_odds
        for trick in view.tricks:
            for seat, factor in _signs(trick, view.taker):
                signs[seat] *= factor
    return signs


def _signs(trick: Sequence[Play], taker: int) -> Iterator[tuple[int, float]]:
    """A partner leads trumps and gives the taker points, and gives none to the others."""
    winner = trick_winner(trick)
    seats = [seat for seat, _ in trick]
    for place, (seat, name) in enumerate(trick):
        card = PACK.mask([name])
        if seat == taker:
            continue
        if place == 0 and card & TRUMPS:
            yield seat, TUNING.trump_lead_odds
        elif card & _GIFTS and place > max(seats.index(winner), seats.index(taker)):
            yield seat, TUNING.gift_odds if winner == taker else 1 / TUNING.gift_odds

"""The usual bot of tarot sites: it counts trumps, ruffs with the petit, and feeds nobody."""

from emptyseat.builtin.tarot.bots.picks import bottom, highest_bid, top
from emptyseat.builtin.tarot.bots.position import Position
from emptyseat.builtin.tarot.bots.style import Style
from emptyseat.builtin.tarot.cards import OUDLERS, cheapest

_USUAL_STRENGTHS = {"petite": 8, "garde": 11, "garde-sans": 14}
# Hands are longer at three seats. These are reached about as often as the usual ones are at four.
_STRENGTHS_AT_THREE = {"petite": 10, "garde": 14, "garde-sans": 17}


def bid_by_counting_trumps(p: Position) -> str:
    strength = p.trumps.bit_count() + 2 * (p.hand & OUDLERS).bit_count()
    needed = _STRENGTHS_AT_THREE if p.view.seats == 3 else _USUAL_STRENGTHS
    return highest_bid(p.view.legal, needed, strength)


def call_a_missing_king(p: Position) -> int | None:
    return top(p.offered & ~p.hand or p.offered)


def discard_the_cheapest(p: Position) -> int | None:
    return cheapest(p.offered)


def announce_no_slam(p: Position) -> str:
    return "no-slam"


def lead_the_top_card(p: Position) -> int | None:
    return top(p.playable) if p.playable else p.excuse


def leave_it_to_partner(p: Position) -> int | None:
    return bottom(p.playable) if p.holder in p.friends else None


def take_with_the_least(p: Position) -> int | None:
    return bottom(p.winners)


def play_the_excuse(p: Position) -> int | None:
    return p.excuse


def play_the_bottom_card(p: Position) -> int | None:
    return bottom(p.playable)


EASY = Style(
    read=Position,
    bid=[bid_by_counting_trumps],
    call=[call_a_missing_king],
    discard=[discard_the_cheapest],
    slam=[announce_no_slam],
    lead=[lead_the_top_card],
    follow=[leave_it_to_partner, take_with_the_least, play_the_excuse, play_the_bottom_card],
)

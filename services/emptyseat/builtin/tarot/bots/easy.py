"""The usual bot of tarot sites: it counts trumps, ruffs with the petit, and feeds nobody."""

from emptyseat.builtin.tarot.bots.picks import bottom, top
from emptyseat.builtin.tarot.bots.position import Position
from emptyseat.builtin.tarot.bots.style import Style
from emptyseat.builtin.tarot.cards import OUDLERS, cheapest
from emptyseat.builtin.tarot.turn import callable_cards, discardable

_STRENGTH_NEEDED = {"garde-sans": 14, "garde": 11, "petite": 8}


def bid_by_counting_trumps(p: Position) -> str:
    strength = p.trumps.bit_count() + 2 * (p.hand & OUDLERS).bit_count()
    bid = next((bid for bid, least in _STRENGTH_NEEDED.items() if strength >= least), "pass")
    return bid if bid in p.view.legal else "pass"


def call_a_missing_king(p: Position) -> int | None:
    cards = callable_cards(p.hand)
    return top(cards & ~p.hand or cards)


def discard_the_cheapest(p: Position) -> int | None:
    return cheapest(discardable(p.hand))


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

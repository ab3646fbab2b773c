"""A club player who looks after the petit and its partners, but counts no cards."""

from emptyseat.builtin.tarot.bots import taking
from emptyseat.builtin.tarot.bots.easy import announce_no_slam, call_a_missing_king
from emptyseat.builtin.tarot.bots.picks import bottom, longest, richest, suits, top
from emptyseat.builtin.tarot.bots.position import THE_PETIT, Position
from emptyseat.builtin.tarot.bots.style import Style
from emptyseat.builtin.tarot.cards import HONOURS, JACKS, KINGS, PLAIN
from emptyseat.games.cards import each


def show_a_handful(p: Position) -> int:
    return max(p.turn.handfuls(), default=0)


def spend_the_excuse_in_time(p: Position) -> int:
    """On the last trick it would go to the other side."""
    return p.excuse if p.tricks_left <= 2 else 0


def save_the_petit(p: Position) -> int:
    """Under a partner's sure trick, or as a ruff that nobody will top."""
    if not p.playable & THE_PETIT:
        return 0
    if p.winners & THE_PETIT:
        return THE_PETIT if p.is_sure(THE_PETIT) else 0
    return THE_PETIT if p.holder in p.friends and p.is_sure(p.best) else 0


def feed_partner(p: Position) -> int:
    safe = p.holder in p.friends and p.will_hold(p.best)
    return richest(p.playable & HONOURS) if safe else 0


def win_with_an_honour(p: Position) -> int:
    honour = top(p.winners & HONOURS)
    return honour if honour and p.will_hold(honour) else 0


def take_the_trick(p: Position) -> int:
    """With the least card that is likely to hold it."""
    if p.holder in p.friends and p.will_hold(p.best):
        return 0
    cards = (1 << card for card in each(p.winners & ~THE_PETIT))
    return next(filter(p.will_hold, cards), 0)


def excuse_a_costly_card(p: Position) -> int:
    """The Excuse goes instead of a good honour or the petit."""
    return 0 if p.playable & ~(HONOURS & ~JACKS | THE_PETIT) else p.excuse


def guard_the_petit(p: Position) -> int:
    """The lowest card is the petit, and the trick isn't safe: play the next one up."""
    return bottom(p.playable & ~THE_PETIT) if bottom(p.playable) == THE_PETIT else 0


def play_low(p: Position) -> int:
    return bottom(p.playable)


def cash_a_king(p: Position) -> int:
    kings = (1 << card for card in each(p.playable & KINGS))
    return next(filter(p.will_hold, kings), 0)


def lead_a_long_suit(p: Position) -> int:
    small_first = [suit for suit in suits(p.playable) if suit & ~HONOURS]
    return bottom(longest(small_first) or p.playable & PLAIN)


MEDIUM = Style(
    read=Position,
    bid=[taking.bid_on_the_whole_hand],
    call=[taking.call_the_best_suit, call_a_missing_king],
    discard=[taking.make_a_void, taking.bank_points, taking.shorten_a_suit],
    slam=[announce_no_slam],
    lead=[
        show_a_handful,
        spend_the_excuse_in_time,
        cash_a_king,
        lead_a_long_suit,
        guard_the_petit,
        play_low,
    ],
    follow=[
        show_a_handful,
        spend_the_excuse_in_time,
        save_the_petit,
        feed_partner,
        win_with_an_honour,
        take_the_trick,
        excuse_a_costly_card,
        guard_the_petit,
        play_low,
    ],
)

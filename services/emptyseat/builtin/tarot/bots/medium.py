"""A club player who looks after the petit and its partners, but counts no cards."""

from emptyseat.builtin.tarot.bots import taking
from emptyseat.builtin.tarot.bots.easy import announce_no_slam, call_a_missing_king
from emptyseat.builtin.tarot.bots.picks import bottom, longest, richest, suits, top
from emptyseat.builtin.tarot.bots.position import THE_PETIT, Position
from emptyseat.builtin.tarot.bots.style import Style
from emptyseat.builtin.tarot.cards import HONOURS, JACKS, KINGS, PETIT, PLAIN
from emptyseat.builtin.tarot.notation import read_move
from emptyseat.games.cards.pack import each


def show_a_handful(p: Position) -> str | None:
    """The largest, and of those the one that gives least away: above all, not the petit."""

    def merit(handful: str) -> tuple[int, bool, int]:
        cards = read_move(handful).cards
        return cards.bit_count(), not cards & THE_PETIT, -cards

    return max(p.handfuls, key=merit, default=None)


def spend_the_excuse_in_time(p: Position) -> int | None:
    """On the last trick it would go to the other side."""
    return p.excuse if p.tricks_left <= 2 else None


def save_the_petit(p: Position) -> int | None:
    """Under a partner's sure trick, or as a ruff that nobody will top."""
    if not p.playable & THE_PETIT:
        return None
    if p.winners & THE_PETIT:
        return PETIT if p.is_sure(PETIT) else None
    return PETIT if p.holder in p.friends and p.is_sure(p.best) else None


def feed_partner(p: Position) -> int | None:
    safe = p.holder in p.friends and p.will_hold(p.best)
    return richest(p.playable & HONOURS) if safe else None


def win_with_an_honour(p: Position) -> int | None:
    honour = top(p.winners & HONOURS)
    return honour if honour is not None and p.will_hold(honour) else None


def take_the_trick(p: Position) -> int | None:
    """With the least card that is likely to hold it."""
    if p.holder in p.friends and p.will_hold(p.best):
        return None
    return next(filter(p.will_hold, each(p.winners & ~THE_PETIT)), None)


def excuse_a_costly_card(p: Position) -> int | None:
    """The Excuse goes instead of a good honour or the petit."""
    return None if p.playable & ~(HONOURS & ~JACKS | THE_PETIT) else p.excuse


def guard_the_petit(p: Position) -> int | None:
    """The lowest card is the petit, and the trick isn't safe: play the next one up."""
    return bottom(p.playable & ~THE_PETIT) if bottom(p.playable) == PETIT else None


def play_low(p: Position) -> int | None:
    return bottom(p.playable)


def cash_a_king(p: Position) -> int | None:
    return next(filter(p.will_hold, each(p.playable & KINGS)), None)


def lead_a_long_suit(p: Position) -> int | None:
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

"""The quick habits by which a sampled deal is played out, with every card face up."""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import highest, lowest, popcount
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import (
    EXCUSE,
    EXCUSE_SUIT,
    NONE,
    PETIT,
    RANKS,
    TRUMPS,
    TarotTable,
)

from emptyseat.builtin.tarot.bots.tuning import TUNING

_SPARE_TO_KEEP_THE_PETIT = cython.declare(cython.int, TUNING.spare_to_keep_the_petit)
_POT_WORTH_A_TRUMP = cython.declare(cython.int, TUNING.pot_worth_a_trump)
_SPARE_TO_DRAW_TRUMPS = cython.declare(cython.int, TUNING.spare_to_draw_trumps)


def usual_card(t: TarotTable) -> cython.int:
    if t.hand[t.mover][EXCUSE_SUIT] and t.tricks - t.trick <= 2:
        return EXCUSE
    return _lead(t) if t.best[t.ply] == NONE else _follow(t)


def play_out(t: TarotTable) -> cython.void:
    while t.trick < t.tricks:
        t.play(usual_card(t))


def _lead(t: TarotTable) -> cython.int:
    trumps: cython.uint = t.hand[t.mover][TRUMPS]
    card: cython.int = _lead_a_long_suit(t)
    if trumps and _hunts_the_petit(t):
        return _top(TRUMPS, trumps)
    if card != NONE and not (trumps > 1 and _should_draw_trumps(t, card)):
        return card
    master: cython.bint = _top(TRUMPS, trumps) > _strongest_later(t, TRUMPS, not t.attacks[t.mover])
    return _top(TRUMPS, trumps) if master else _small(TRUMPS, trumps)


def _hunts_the_petit(t: TarotTable) -> cython.bint:
    """Whether a foe holds it. Unless keen, the mover also wants masters enough to fell it."""
    seat: cython.int
    foes_best: cython.int
    masters: cython.int
    for seat in range(t.seats):
        if t.hand[seat][TRUMPS] & 1 and t.attacks[seat] != t.attacks[t.mover]:
            foes_best = max(_strongest_later(t, TRUMPS, t.attacks[seat]), PETIT)
            masters = popcount(t.hand[t.mover][TRUMPS] >> foes_best - PETIT)
            return t.keen_hunters or masters >= popcount(t.hand[seat][TRUMPS])
    return False


def _should_draw_trumps(t: TarotTable, instead: cython.int) -> cython.bint:
    """With plenty to spare, or with just enough if the other lead is an honour to be ruffed."""
    foes: cython.bint = not t.attacks[t.mover]
    if t.worth[instead] > 1 and _strongest_later(t, t.suit_of[instead], foes) >= PETIT:
        return _trumps_to_spare(t) >= 0
    if foes or _strongest_later(t, TRUMPS, foes) == NONE:
        return False
    return _trumps_to_spare(t) >= _SPARE_TO_DRAW_TRUMPS


def _lead_a_long_suit(t: TarotTable) -> cython.int:
    """Its top card if that wins, and otherwise its lowest. Points put at risk count against it."""
    suit: cython.int
    ranks: cython.uint
    card: cython.int
    merit: cython.int
    most: cython.int = 0
    choice: cython.int = NONE
    for suit in range(TRUMPS):
        ranks = t.options(suit)
        if not ranks:
            continue
        card, merit = _top(suit, ranks), popcount(ranks)
        if card < _strongest_later(t, suit, not t.attacks[t.mover]):
            card = _small(suit, ranks)
            merit -= t.worth[card]
        if choice == NONE or merit > most:
            choice, most = card, merit
    return choice


def _follow(t: TarotTable) -> cython.int:
    side: cython.bint = t.attacks[t.mover]
    due: cython.int = t.due_suit()
    best: cython.int = t.best[t.ply]
    ours: cython.int = _strongest_later(t, t.led[t.ply], side)
    theirs: cython.int = _strongest_later(t, t.led[t.ply], not side)
    if t.attacks[t.seat_at[t.ply_of[best]]] == side:
        ours = max(ours, best)
    else:
        theirs = max(theirs, best)
    if due == TRUMPS and t.hand[t.mover][EXCUSE_SUIT] and t.pot[t.ply] < _POT_WORTH_A_TRUMP:
        return EXCUSE
    if ours > theirs:
        return _trump(t, NONE) if due == TRUMPS else _give_points(t, due)
    if due == NONE or _top(due, t.options(due)) < theirs:
        return _duck(t, due)
    return _trump(t, theirs) if due == TRUMPS else _top(due, t.options(due))


def _trump(t: TarotTable, to_beat: cython.int) -> cython.int:
    """The least trump that is enough. The petit waits if it can last to the end."""
    ranks: cython.uint = t.options(TRUMPS)
    if to_beat >= PETIT:
        ranks &= ~(t.bit(to_beat) - 1)
    if ranks & 1 and _trumps_to_spare(t) < _SPARE_TO_KEEP_THE_PETIT:
        return PETIT
    return _small(TRUMPS, ranks)


def _give_points(t: TarotTable, due: cython.int) -> cython.int:
    suit: cython.int
    ranks: cython.uint
    card: cython.int
    choice: cython.int = NONE
    for suit in range(TRUMPS):
        ranks = t.hand[t.mover][suit]
        if ranks and due in (NONE, suit):
            card = _top(suit, ranks) if t.worth[_top(suit, ranks)] > 1 else _small(suit, ranks)
            if choice == NONE or t.worth[card] > t.worth[choice]:
                choice = card
    return choice


def _duck(t: TarotTable, due: cython.int) -> cython.int:
    """The cheapest card, or the Excuse in place of a trump or an honour."""
    suit: cython.int
    card: cython.int
    choice: cython.int = NONE if due == NONE else _small(due, t.options(due))
    for suit in range(TRUMPS if due == NONE else 0):
        if t.hand[t.mover][suit]:
            card = _small(suit, t.hand[t.mover][suit])
            if choice == NONE or t.worth[card] < t.worth[choice]:
                choice = card
    if t.hand[t.mover][EXCUSE_SUIT] and (due == TRUMPS or t.worth[choice] > 1):
        return EXCUSE
    return choice


def _strongest_later(t: TarotTable, led: cython.int, attack: cython.bint) -> cython.int:
    """The best card that one side's seats after the mover could put on the trick."""
    _: cython.int
    suit: cython.int
    seat: cython.int = t.mover
    card: cython.int = NONE
    for _ in range(t.seats - 1 - t.on_table):
        seat = seat + 1 if seat + 1 < t.seats else 0
        suit = led if t.hand[seat][led] else TRUMPS
        if t.attacks[seat] == attack and t.hand[seat][suit]:
            card = max(card, _top(suit, t.hand[seat][suit]))
    return card


def _trumps_to_spare(t: TarotTable) -> cython.int:
    """How many more trumps the mover has than the longest of its foes."""
    seat: cython.int
    most: cython.int = 0
    for seat in range(t.seats):
        if t.attacks[seat] != t.attacks[t.mover]:
            most = max(most, popcount(t.hand[seat][TRUMPS]))
    return popcount(t.hand[t.mover][TRUMPS]) - most


def _top(suit: cython.int, ranks: cython.uint) -> cython.int:
    return suit * RANKS + highest(ranks)


def _small(suit: cython.int, ranks: cython.uint) -> cython.int:
    """The lowest of these ranks, sparing the petit."""
    if suit == TRUMPS and ranks > 1:
        return PETIT + 1 + lowest(ranks >> 1)
    return suit * RANKS + lowest(ranks)

"""Euchre positions that a player can read. Seat 3 deals, so seat 0 bids and leads first."""

import re

from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.cards import PACK
from emptyseat.builtin.euchre.view import HOUSE_RULES
from emptyseat.games import Deal

HANDS = ["JH JD AH AS QS", "AD AC JS KS KD", "9C 10S 9S QC 9D", "10H KH QH 10D 10C"]
KITTY = "9H QD JC KC"
EVERY_RULE = dict.fromkeys(HOUSE_RULES, True)
_MOVE = re.compile(r"(?:order|defend|call \w)(?: alone)?|discard \w+|\w+")


def moves(text):
    """Moves may be set apart by spaces or any punctuation."""
    return _MOVE.findall(text)


def table(after="", hands=HANDS, kitty=KITTY, **options):
    state = GAME.start(4, GAME.read_options(options))
    state.dealt(Deal([hand.split() for hand in hands], kitty.split()))
    for move in moves(after):
        state.play(move)
    return state


def holding(hand, *, up, after="", **options):
    """The checked view of the seat to move, which now holds `hand`. Nothing else need be dealt."""
    state = table(**options)
    state.upcard = up
    for move in moves(after):
        if (card := move.split()[-1]) in PACK.index:
            state.hands[state.to_move] = PACK.mask([card])
        elif state.options.must_hold_trump:
            state.hands[state.to_move] = PACK.all
        state.play(move)
    state.hands[state.to_move] = PACK.mask(hand.split())
    view = state.view(state.to_move)
    GAME.check_view(view)
    return view

"""Thulla's pack, options and view."""

from itertools import chain, permutations
from typing import Literal

from emptyseat.games.cards import SUITS, Pack, each
from emptyseat.games.game import Options, View

PACK = Pack("2 3 4 5 6 7 8 9 10 J Q K A")
RANKS = 13
SUIT_MASKS = tuple(((1 << RANKS) - 1) << RANKS * suit for suit in range(4))
ACE_OF_SPADES = PACK.index["AS"]
SEAT_COUNTS = range(2, 7)
MOVE_LIMIT = 1000
SUITS_BY_LETTERS = {
    "".join(SUITS[suit] for suit in suits): sum(1 << suit for suit in suits)
    for size in range(len(SUITS) + 1)
    for suits in permutations(range(len(SUITS)), size)
}
"""Each way to spell a seat's `lacks`, with the suits as bits."""
CARDS_OUTSIDE = {
    letters: PACK.all - sum(SUIT_MASKS[suit] for suit in each(suits))
    for letters, suits in SUITS_BY_LETTERS.items()
}
"""The cards that a seat's hidden ones may be, by its `lacks`."""

Play = tuple[int, str]
"""A seat and the card that it played."""


class ThullaOptions(Options, frozen=True):
    empty_lead: Literal["away", "draw"] = "away"
    hand_call: bool = True


class ThullaView(View, frozen=True, kw_only=True):
    options: ThullaOptions
    hand: tuple[str, ...]
    trick: tuple[Play, ...]
    last_trick: tuple[Play, ...]
    waste: tuple[str, ...]
    counts: tuple[int, ...]
    """Each seat's number of cards."""
    away: tuple[bool, ...]
    lacks: tuple[str, ...]
    """For each seat, the letters of the suits that its hidden cards don't include."""
    known: tuple[tuple[str, ...], ...]
    """For each seat, the cards that everyone saw it pick up."""
    pickups: int
    """How many tricks in a row have been picked up."""
    first_trick: bool
    caller: int | None
    """The seat whose Hand Call awaits an answer."""
    drawer: int | None
    """The seat that drew this trick's lead from the waste."""
    moves: int
    loser: int | None


def hidden_cards(view: ThullaView) -> tuple[int, list[int], list[int]]:
    """The cards that a seat can't place, how many of them each seat has, and which it may have."""
    seen = PACK.mask(chain(view.hand, view.waste, (card for _, card in view.trick)))
    counts = [count - len(known) for count, known in zip(view.counts, view.known, strict=True)]
    counts[view.seat] = 0
    unseen = PACK.all & ~seen & ~PACK.mask(chain(*view.known))
    return unseen, counts, [CARDS_OUTSIDE[letters] for letters in view.lacks]

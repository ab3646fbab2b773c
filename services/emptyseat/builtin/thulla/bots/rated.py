"""Thulla's ladder of ratings. Easy plays random cards, so a novice takes its rung."""

from collections.abc import Iterable

from emptyseat.bots import Ask, Bot, Decision, first_habit
from emptyseat.bots.rated import rated_bot
from emptyseat.builtin.thulla.bots.easy import accept_the_call, legal_cards, take_what_is_allowed
from emptyseat.builtin.thulla.bots.medium import (
    break_the_cycle,
    follow_low,
    open_with_the_ace,
    throw_high,
)
from emptyseat.builtin.thulla.cards import PACK
from emptyseat.builtin.thulla.view import ThullaView
from emptyseat.games.cards.pack import each

RUNGS = {800: "novice", 950: "medium", 1400: "hard", 1570: "expert", 1600: "master"}
"""Spaced so that each step of 200 gains about as much, which leaves master close to expert.
docs/ratings.md has the measurements."""


def lead_low_from_the_longest_suit(view: ThullaView, ask: Ask) -> str | None:
    """With no thought of who has run out."""
    if view.trick:
        return None
    hand = PACK.mask(legal_cards(view))
    longest = max((hand & suit for suit in PACK.suits), key=int.bit_count)
    return PACK.names[next(each(longest))]


def novice(view: ThullaView, ask: Ask) -> Decision:
    return first_habit(_NOVICE, view, ask)


def rated(levels: Iterable[Bot]) -> Bot:
    return rated_bot([*levels, Bot("thulla", "novice", novice)], RUNGS, depends_on=[__name__])


_NOVICE = (
    take_what_is_allowed,
    accept_the_call,
    break_the_cycle,
    open_with_the_ace,
    lead_low_from_the_longest_suit,
    follow_low,
    throw_high,
)

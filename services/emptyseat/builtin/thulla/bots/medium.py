"""A casual player: it leads where everyone can follow, follows low and throws high."""

from emptyseat.bots import Ask, Decision, first_habit
from emptyseat.builtin.thulla.bots.easy import (
    accept_the_call,
    legal_cards,
    play_at_random,
    take_what_is_allowed,
)
from emptyseat.builtin.thulla.bots.table_kernel import ThullaTable
from emptyseat.builtin.thulla.bots.tuning import TUNING
from emptyseat.builtin.thulla.cards import PACK, RANKS
from emptyseat.builtin.thulla.knowledge import knowledge_of
from emptyseat.builtin.thulla.view import ThullaView


def break_the_cycle(view: ThullaView, ask: Ask) -> str | None:
    """Fixed habits can pass the same cards round for ever."""
    return play_at_random(view, ask) if view.pickups >= TUNING.cycle_pickups else None


def open_with_the_ace(view: ThullaView, ask: Ask) -> str | None:
    return "AS" if view.first_trick and not view.trick else None


def lead_the_most_unseen_suit(view: ThullaView, ask: Ask) -> str | None:
    """The top card of the suit that everyone is likeliest to follow."""
    if view.trick:
        return None
    table, hand = ThullaTable(view), PACK.mask(legal_cards(view))
    unseen = knowledge_of(view).unseen
    held = [suit for suit, cards in enumerate(PACK.suits) if hand & cards]
    safe = [suit for suit in held if not table.anyone_void(suit)]
    suit = max(safe or held, key=lambda suit: (unseen & PACK.suits[suit]).bit_count())
    return PACK.names[(hand & PACK.suits[suit]).bit_length() - 1]


def follow_low(view: ThullaView, ask: Ask) -> str | None:
    _, lead = view.trick[0]
    return min(view.legal, key=_rank) if view.legal[0][-1] == lead[-1] else None


def throw_high(view: ThullaView, ask: Ask) -> str:
    return max(view.legal, key=_rank)


def medium(view: ThullaView, ask: Ask) -> Decision:
    return first_habit(_MEDIUM, view, ask)


def _rank(card: str) -> tuple[int, int]:
    """Ties go by suit, so that the order of `legal` doesn't matter."""
    suit, rank = divmod(PACK.index[card], RANKS)
    return rank, suit


_MEDIUM = (
    take_what_is_allowed,
    accept_the_call,
    break_the_cycle,
    open_with_the_ace,
    lead_the_most_unseen_suit,
    follow_low,
    throw_high,
)

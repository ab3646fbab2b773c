"""Easy and medium, and the rules that every level shares."""

from collections.abc import Callable

from emptyseat.bots.bot import Ask, Decision
from emptyseat.builtin.thulla.bots.table_kernel import ThullaTable
from emptyseat.builtin.thulla.bots.tuning import TUNING
from emptyseat.builtin.thulla.view import PACK, RANKS, SUIT_MASKS, ThullaView, hidden_cards

Rule = Callable[[ThullaView, Ask], str | None]
"""A rule of thumb: its move, or None where it doesn't apply. Its name is the reason given."""


def accept_the_call(view: ThullaView, ask: Ask) -> str | None:
    return None if view.caller is None else "accept"


def break_the_cycle(view: ThullaView, ask: Ask) -> str | None:
    """Fixed habits can pass the same cards round for ever."""
    return play_at_random(view, ask) if view.pickups >= TUNING.cycle_pickups else None


def play_at_random(view: ThullaView, ask: Ask) -> str:
    cards = [move for move in view.legal if move != "call"]
    return cards[ask.fresh_entropy() % len(cards)]


def open_with_the_ace(view: ThullaView, ask: Ask) -> str | None:
    return "AS" if view.first_trick and not view.trick else None


def lead_the_most_unseen_suit(view: ThullaView, ask: Ask) -> str | None:
    """The top card of the suit that everyone is likeliest to follow."""
    if view.trick:
        return None
    table, hand = ThullaTable(view), PACK.mask(view.hand)
    unseen, _, _ = hidden_cards(view)
    held = [suit for suit, cards in enumerate(SUIT_MASKS) if hand & cards]
    safe = [suit for suit in held if not table.anyone_void(suit)]
    suit = max(safe or held, key=lambda suit: (unseen & SUIT_MASKS[suit]).bit_count())
    return PACK.names[(hand & SUIT_MASKS[suit]).bit_length() - 1]


def follow_low(view: ThullaView, ask: Ask) -> str | None:
    _, lead = view.trick[0]
    return min(view.legal, key=_rank) if view.legal[0][-1] == lead[-1] else None


def throw_high(view: ThullaView, ask: Ask) -> str:
    return max(view.legal, key=_rank)


def first_that_applies(rules: tuple[Rule, ...], view: ThullaView, ask: Ask) -> Decision:
    return next(Decision(move, rule.__name__) for rule in rules if (move := rule(view, ask)))


def easy(view: ThullaView, ask: Ask) -> Decision:
    return first_that_applies((accept_the_call, play_at_random), view, ask)


def medium(view: ThullaView, ask: Ask) -> Decision:
    return first_that_applies(_MEDIUM, view, ask)


def _rank(card: str) -> tuple[int, int]:
    """Ties go by suit, so that the order of `legal` doesn't matter."""
    suit, rank = divmod(PACK.index[card], RANKS)
    return rank, suit


_MEDIUM = (
    accept_the_call,
    break_the_cycle,
    open_with_the_ace,
    lead_the_most_unseen_suit,
    follow_low,
    throw_high,
)

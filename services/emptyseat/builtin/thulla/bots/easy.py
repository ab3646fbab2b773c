"""A beginner: any legal card."""

from emptyseat.bots import Ask, Decision, first_habit
from emptyseat.builtin.thulla.cards import PACK
from emptyseat.builtin.thulla.view import ThullaView


def legal_cards(view: ThullaView) -> list[str]:
    return [move for move in view.legal if move in PACK.index]


def take_what_is_allowed(view: ThullaView, ask: Ask) -> str | None:
    """Another server's rules may leave only a word that no habit would choose."""
    return view.legal[0] if view.legal in (("call",), ("refuse",)) else None


def accept_the_call(view: ThullaView, ask: Ask) -> str | None:
    return None if view.caller is None else "accept"


def play_at_random(view: ThullaView, ask: Ask) -> str:
    cards = legal_cards(view)
    return cards[ask.fresh_entropy() % len(cards)]


def easy(view: ThullaView, ask: Ask) -> Decision:
    return first_habit((take_what_is_allowed, accept_the_call, play_at_random), view, ask)

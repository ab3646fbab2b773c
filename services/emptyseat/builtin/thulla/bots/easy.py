"""A beginner: any legal card."""

from emptyseat.bots import Ask, Decision, first_habit
from emptyseat.builtin.thulla.view import ThullaView


def accept_the_call(view: ThullaView, ask: Ask) -> str | None:
    return None if view.caller is None else "accept"


def play_at_random(view: ThullaView, ask: Ask) -> str:
    cards = [move for move in view.legal if move != "call"]
    return cards[ask.fresh_entropy() % len(cards)]


def easy(view: ThullaView, ask: Ask) -> Decision:
    return first_habit((accept_the_call, play_at_random), view, ask)

"""Thulla's bots."""

from emptyseat.bots.bot import Ask, Bot, Decision
from emptyseat.games.thulla.view import ThullaView


def easy(view: ThullaView, ask: Ask) -> Decision:
    if view.caller is not None:
        return Decision("accept", "accept_the_call")
    cards = [move for move in view.legal if move != "call"]
    return Decision(cards[ask.fresh_entropy() % len(cards)], "play_at_random")


BOTS = (Bot("thulla", "easy", easy),)

"""Two levels, weakest first."""

from emptyseat.bots import Ask, Bot, Decision
from mini_whist.view import WhistView, rank, winner


def at_random(view: WhistView, ask: Ask) -> Decision:
    return Decision(view.legal[ask.fresh_entropy() % len(view.legal)], "any_card")


def thrifty(view: WhistView, ask: Ask) -> Decision:
    cards = sorted(view.legal, key=rank)
    if not view.trick:
        return Decision(cards[-1], "lead_high")
    for card in cards:
        if winner((*view.trick, (view.seat, card))) == view.seat:
            return Decision(card, "win_cheaply")
    return Decision(cards[0], "keep_low")


BOTS = [Bot("mini-whist", "easy", at_random), Bot("mini-whist", "hard", thrifty)]

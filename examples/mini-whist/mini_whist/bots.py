"""Two levels, weakest first. A habit's name is the reason that its bot gives."""

from emptyseat.bots import Ask, Bot, Decision, first_habit
from mini_whist.view import PACK, RANKING, WhistView


def at_random(view: WhistView, ask: Ask) -> Decision:
    return Decision(view.legal[ask.fresh_entropy() % len(view.legal)], "any_card")


def thrifty(view: WhistView, ask: Ask) -> Decision:
    low_to_high = sorted(view.legal, key=lambda card: PACK.index[card] % (len(PACK.names) // 4))
    return first_habit((lead_high, win_cheaply, keep_low), view, low_to_high)


def lead_high(view: WhistView, cards: list[str]) -> str | None:
    return None if view.trick else cards[-1]


def win_cheaply(view: WhistView, cards: list[str]) -> str | None:
    plays = ((view.seat, card) for card in cards)
    return next((play[1] for play in plays if RANKING.winning((*view.trick, play)) == play), None)


def keep_low(view: WhistView, cards: list[str]) -> str:
    return cards[0]


BOTS = [Bot("mini-whist", "easy", at_random), Bot("mini-whist", "hard", thrifty)]

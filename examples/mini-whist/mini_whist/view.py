"""The cards, the options and the view: all that a bot may import."""

from typing import Annotated

from msgspec import Meta

from emptyseat.games import Options, View

DECK = tuple(rank + suit for suit in "CDHS" for rank in "789JQKA")

Play = tuple[int, str]
"""A seat and the card that it played."""


class WhistOptions(Options, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=7)] = 5


class WhistView(View, frozen=True, kw_only=True):
    options: WhistOptions
    hand: tuple[str, ...]
    trick: tuple[Play, ...]
    taken: tuple[int, ...]
    """Each seat's tricks."""


def rank(card: str) -> int:
    return DECK.index(card) % (len(DECK) // 4)


def playable(hand: tuple[str, ...], trick: tuple[Play, ...]) -> tuple[str, ...]:
    following = tuple(card for card in hand if trick and card[-1] == trick[0][1][-1])
    return following or hand


def winner(trick: tuple[Play, ...]) -> int:
    led = trick[0][1][-1]
    return max((rank(card), seat) for seat, card in trick if card[-1] == led)[1]

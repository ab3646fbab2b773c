"""The cards, the options and the view: all that a bot may import."""

from typing import Annotated

from msgspec import Meta

from emptyseat.games import Options, Pack, Play, Ranking, View

PACK = Pack("7 8 9 J Q K A")
RANKING = Ranking(PACK)


class WhistOptions(Options, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=7)] = 5


class WhistView(View, frozen=True, kw_only=True):
    options: WhistOptions
    hand: tuple[str, ...]
    trick: tuple[Play, ...]
    taken: tuple[int, ...]
    """Each seat's tricks."""


def playable(hand: int, trick: tuple[Play, ...]) -> tuple[str, ...]:
    return PACK.show(RANKING.playable(hand, trick))

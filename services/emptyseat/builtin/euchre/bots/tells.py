"""What the cards that a seat chose suggest, but don't prove, about the rest of its hand."""

from collections.abc import Sequence

from emptyseat.builtin.euchre.bidding import SEATS
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games import Ranking
from emptyseat.games.cards.pack import SUITS, Play


def doubted_cards(view: EuchreView) -> list[int]:
    """For each seat, the cards that it would likely have played by now if it had them."""
    doubted = [0] * SEATS
    if view.trump is not None:
        ranking = RANKINGS[SUITS.index(view.trump)]
        for trick in (*view.tricks, view.trick):
            for place, (seat, _) in enumerate(trick[1:], start=1):
                doubted[seat] |= _better_cards(trick[: place + 1], ranking)
    return doubted


def _better_cards(trick: Sequence[Play], ranking: Ranking) -> int:
    """Those that would have done the job of the latest card, or done it more cheaply."""
    (seat, name), (holder, best) = trick[-1], ranking.winning(trick[:-1])
    card, beaters = PACK.index[name], ranking.beaters[PACK.index[best]]
    suit = ranking.suit_with[card]
    lower = suit & ~ranking.above[card]
    if beaters >> card & 1:
        return lower & beaters if len(trick) == SEATS else 0
    if holder % 2 == seat % 2:
        return lower
    return lower | beaters & (suit if suit == ranking.led(trick) else ranking.trumps)

"""What the cards that a seat chose suggest, but don't prove, about the rest of its hand."""

from collections.abc import Sequence

from emptyseat.builtin.euchre.bidding import SEATS
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, Ranking
from emptyseat.builtin.euchre.view import EuchreView, Play
from emptyseat.games.cards import SUITS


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
    *earlier, card = (PACK.index[name] for _, name in trick)
    place = ranking.winning(earlier)
    beaters = ranking.beaters[earlier[place]]
    lower = ranking.suit_with(card) & ~ranking.above[card]
    if beaters >> card & 1:
        return lower & beaters if len(trick) == SEATS else 0
    if trick[place][0] % 2 == trick[-1][0] % 2:
        return lower
    followed = ranking.suit_of[card] == ranking.suit_of[earlier[0]]
    return lower | beaters & (ranking.suit_with(card) if followed else ranking.trumps)

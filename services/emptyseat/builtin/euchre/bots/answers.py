"""Habits of answering a loner, under `defend_alone`. Each gives a move, or None."""

from emptyseat.builtin.euchre.bidding import DEFEND, DEFEND_ALONE
from emptyseat.builtin.euchre.bots.bidding_kernel import Bidder
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.cards import PACK
from emptyseat.builtin.euchre.knowledge import upcard_of
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games.cards.pack import SUITS


def keep_partner_when_a_euchre_wins(view: EuchreView) -> str | None:
    return DEFEND if view.options.points - view.score[view.seat % 2] <= 2 else None


def defend_alone_on_a_great_hand(view: EuchreView) -> str | None:
    assert view.trump is not None
    bidder = Bidder(upcard_of(view), view.options, TUNING)
    to_spare = bidder.to_defend_alone(PACK.mask(view.hand), SUITS.index(view.trump))
    return DEFEND_ALONE if to_spare >= 0 else None


def defend_with_partner(view: EuchreView) -> str:
    return DEFEND

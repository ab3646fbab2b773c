"""A euchre bot as a memory, and a list of habits for each kind of turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from emptyseat.bots import Ask, Decision, first_habit
from emptyseat.builtin.euchre.bidding import card_of, discard_move
from emptyseat.builtin.euchre.bots import bids
from emptyseat.builtin.euchre.bots.bidding_kernel import Bidder
from emptyseat.builtin.euchre.bots.memory import Memory
from emptyseat.builtin.euchre.bots.position import Position
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.cards import PACK
from emptyseat.builtin.euchre.knowledge import upcard_of
from emptyseat.builtin.euchre.view import EuchreView


@dataclass(frozen=True)
class Style:
    """The last habit of each list always applies."""

    remember: Callable[[EuchreView, int], Memory]
    bidding: Sequence[Callable[[bids.Auction], str | None]]
    answering: Sequence[Callable[[EuchreView], str | None]]
    leading: Sequence[Callable[[Position], int | None]]
    following: Sequence[Callable[[Position], int | None]]

    def __call__(self, view: EuchreView, ask: Ask) -> Decision:
        if len(view.legal) == 1:
            return Decision(view.legal[0], "only_legal_move")
        if view.phase == "bid":
            return first_habit(self.bidding, bids.Auction(view), legal=view.legal)
        if view.phase == "defend":
            return first_habit(self.answering, view)
        if view.phase == "discard":
            return discard_to_shorten_a_suit(view)
        position = Position(view, self.remember(view, ask.entropy), ask.entropy)
        habits = self.following if view.trick else self.leading
        return first_habit(habits, position, spell=PACK.names.__getitem__)


def discard_to_shorten_a_suit(view: EuchreView) -> Decision:
    """Leave a suit to ruff if that costs no ace, or else drop the lowest side card."""
    bidder = Bidder(upcard_of(view), view.options, TUNING)
    card = bidder.discard(PACK.mask(view.hand), PACK.mask(map(card_of, view.legal)))
    return Decision(discard_move(PACK.names[card]), discard_to_shorten_a_suit.__name__)

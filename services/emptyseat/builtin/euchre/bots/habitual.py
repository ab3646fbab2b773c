"""Medium and hard: lists of habits, of which the first that applies makes the move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from emptyseat.bots.bot import Ask, Decision
from emptyseat.builtin.euchre.bidding import discard_move
from emptyseat.builtin.euchre.bots import bids, follows, leads
from emptyseat.builtin.euchre.bots.bidding_kernel import Bidder
from emptyseat.builtin.euchre.bots.memory import Memory, fading_memory, full_memory
from emptyseat.builtin.euchre.bots.position import Position
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.cards import PACK
from emptyseat.builtin.euchre.knowledge import upcard_of
from emptyseat.builtin.euchre.view import EuchreView

Facts = TypeVar("Facts")
Choice = TypeVar("Choice")


@dataclass(frozen=True)
class Style:
    """The last habit of each list always applies."""

    remember: Callable[[EuchreView, int], Memory]
    bidding: Sequence[Callable[[bids.Auction], str | None]]
    leading: Sequence[Callable[[Position], int | None]]
    following: Sequence[Callable[[Position], int | None]]

    def __call__(self, view: EuchreView, ask: Ask) -> Decision:
        if len(view.legal) == 1:
            return Decision(view.legal[0], "only_legal_move")
        if view.phase == "bid":
            return Decision(*_first_that_applies(self.bidding, bids.Auction(view)))
        if view.phase == "discard":
            return discard_to_shorten_a_suit(view)
        position = Position(view, self.remember(view, ask.entropy), ask.entropy)
        card, reason = _first_that_applies(self.following if view.trick else self.leading, position)
        return Decision(PACK.names[card], reason)


def discard_to_shorten_a_suit(view: EuchreView) -> Decision:
    """Leave a suit to ruff if that costs no ace, or else drop the lowest side card."""
    upcard = upcard_of(view)
    card = Bidder(upcard, TUNING).discard(PACK.mask(view.hand) ^ 1 << upcard)
    return Decision(discard_move(PACK.names[card]), discard_to_shorten_a_suit.__name__)


def _first_that_applies(
    habits: Sequence[Callable[[Facts], Choice | None]], facts: Facts
) -> tuple[Choice, str]:
    choices = ((habit(facts), habit.__name__) for habit in habits)
    return next((choice, name) for choice, name in choices if choice is not None)


medium = Style(
    remember=fading_memory,
    bidding=(
        bids.go_alone_on_a_great_hand,
        bids.bid_a_good_hand,
        bids.name_the_best_suit_when_stuck,
        bids.pass_a_weak_hand,
    ),
    leading=(
        leads.keep_the_left_from_a_known_right,
        leads.leave_trumps_to_partner,
        leads.draw_trumps,
        *leads.SIDE_SUIT_LEADS,
        leads.lead_from_nothing_but_trumps,
    ),
    following=(
        follows.let_partner_win,
        follows.duck_a_known_right,
        follows.win_with_the_cheapest_card,
        follows.throw_the_least_useful_card,
    ),
)

hard = Style(
    remember=full_memory,
    bidding=(
        bids.keep_partner_when_the_match_is_in_reach,
        bids.keep_partner_when_five_are_impossible,
        bids.go_alone_on_three_good_trumps,
        bids.call_next,
        bids.bid_by_seat_and_upcard,
        bids.order_to_block_a_loner,
        bids.name_the_best_suit_when_stuck,
        bids.pass_a_weak_hand,
    ),
    leading=(
        leads.draw_the_last_trump,
        leads.lead_a_side_suit_so_as_not_to_be_set,
        leads.run_the_trumps_alone,
        leads.lead_a_suit_that_partner_ruffs,
        *medium.leading,
    ),
    following=(follows.ruff_high, *medium.following),
)

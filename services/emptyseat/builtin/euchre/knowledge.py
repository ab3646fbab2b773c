"""What follows from a view: the contract, and where the cards can be."""

from emptyseat.builtin.euchre.bidding import SEATS, TRICKS, Contract, contracts_open
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, RANKS
from emptyseat.builtin.euchre.view import EuchreView


def upcard_of(view: EuchreView) -> int:
    assert view.upcard is not None
    return PACK.index[view.upcard]


def contract_of(view: EuchreView) -> Contract | None:
    if not view.bids:
        return None
    seat, bid = view.bids[-1]
    return contracts_open(seat, len(view.bids) - 1, upcard_of(view) // RANKS).get(bid)


class Knowledge:
    """One seat's certain knowledge, as masks of cards."""

    def __init__(self, view: EuchreView) -> None:
        self.contract = contract_of(view)
        self.upcard = upcard_of(view)
        self.hand = PACK.mask(view.hand)
        self.played = [0] * SEATS
        self.lacks = [0] * SEATS
        """For each seat, all the cards of the suits that it failed to follow."""
        self.known = [0] * SEATS
        """For each seat, the cards that it surely holds: our hand, and an upcard taken."""
        self.known[view.seat] = self.hand
        if self.contract:
            self._watch_the_play(view, self.contract)
        discard = 1 << PACK.index[view.discard] if view.discard else 0
        self.unseen = PACK.all & ~(self.hand | sum(self.played) | 1 << self.upcard | discard)
        self.hidden = [
            0 if seat == view.seat else TRICKS - (self.played[seat] | self.known[seat]).bit_count()
            for seat in range(SEATS)
        ]
        """How many unseen cards each seat holds. The others are buried, or the discard."""

    def _watch_the_play(self, view: EuchreView, contract: Contract) -> None:
        ranking = RANKINGS[contract.trump]
        for trick in filter(None, (*view.tricks, view.trick)):
            led = ranking.suit_with(PACK.index[trick[0][1]])
            for seat, name in trick:
                card = 1 << PACK.index[name]
                self.played[seat] |= card
                if not card & led:
                    self.lacks[seat] |= led
        if contract.picks_up(view.dealer):
            self.known[view.dealer] |= 1 << self.upcard & ~self.played[view.dealer]

"""What follows from a view: the contract, and where the cards can be."""

from emptyseat.builtin.euchre.bidding import KITTY, SEATS, TRICKS, Contract, contracts_open
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, RANKS
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games.cards.tricks import Knowledge, walk_tricks


def upcard_of(view: EuchreView) -> int:
    assert view.upcard is not None
    return PACK.index[view.upcard]


def contract_of(view: EuchreView) -> Contract | None:
    if not view.bids:
        return None
    seat, bid = view.bids[-1]
    return contracts_open(seat, len(view.bids) - 1, upcard_of(view) // RANKS).get(bid)


def knowledge_of(view: EuchreView) -> Knowledge:
    """What the seat knows for certain. After the seats come the dealer's discard and the kitty."""
    contract = contract_of(view)
    taken = contract is not None and contract.picks_up(view.dealer)
    sizes = [*[TRICKS] * SEATS, taken and view.phase != "discard", KITTY - taken]
    known = [*[0] * SEATS, PACK.mask(filter(None, [view.discard])), 0]
    known[view.dealer if taken else -1] = 1 << upcard_of(view)
    ranking = RANKINGS[contract.trump if contract else 0]  # With no contract there are no tricks.
    return walk_tricks(view, ranking, sizes, known, [PACK.all] * len(sizes))

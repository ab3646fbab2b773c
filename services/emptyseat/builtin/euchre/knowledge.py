"""What follows from a view: the contract, and where the cards can be."""

from emptyseat.builtin.euchre.bidding import (
    DEFEND_ALONE,
    KITTY,
    PASS,
    SEATS,
    TRICKS,
    Contract,
    contracts_open,
    is_stuck,
)
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, RANKS
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games import BadView, Play
from emptyseat.games.cards.pack import each
from emptyseat.games.cards.tricks import Knowledge, walk_tricks

_DISCARD, _KITTY = SEATS, SEATS + 1
"""The places that come after the seats."""


def upcard_of(view: EuchreView) -> int:
    assert view.upcard is not None
    return PACK.index[view.upcard]


def passes_of(view: EuchreView) -> int:
    return [bid for _, bid in view.bids].count(PASS)


def answers_of(view: EuchreView) -> tuple[Play, ...]:
    """What the defenders have said to a loner."""
    return view.bids[passes_of(view) + 1 :]


def contract_of(view: EuchreView) -> Contract | None:
    passes = passes_of(view)
    if passes == len(view.bids):
        return None
    (maker, bid), (last, said) = view.bids[passes], view.bids[-1]
    contract = contracts_open(maker, passes, upcard_of(view) // RANKS)[bid]
    return contract._replace(lone_defender=last) if said == DEFEND_ALONE else contract


def knowledge_of(view: EuchreView) -> Knowledge:
    """What the seat knows for certain. After the seats come the dealer's discard and the kitty."""
    contract, upcard = contract_of(view), 1 << upcard_of(view)
    taken = contract is not None and contract.picks_up(view.dealer)
    sizes = [*[TRICKS] * SEATS, taken and view.phase != "discard", KITTY - taken]
    known = [*[0] * SEATS, PACK.mask(filter(None, [view.discard])), 0]
    allowed = [PACK.all] * len(sizes)
    if taken and view.options.discard_upcard:
        allowed = [PACK.all ^ upcard] * len(sizes)
        allowed[view.dealer] = allowed[_DISCARD] = PACK.all
    else:
        known[view.dealer if taken else _KITTY] = upcard
    ranking = RANKINGS[contract.trump if contract else 0]  # With no contract there are no tricks.
    knowledge = walk_tricks(view, ranking, sizes, known, allowed)
    if contract is not None and view.options.must_hold_trump:
        return _with_the_makers_trump(view, contract, knowledge)
    return knowledge


def _with_the_makers_trump(view: EuchreView, contract: Contract, knowledge: Knowledge) -> Knowledge:
    """Adds the card that let the maker name its suit, if only one can have. Raises BadView."""
    maker, upcard, suit = contract.maker, upcard_of(view), PACK.suits[contract.trump]
    seen = knowledge.known[maker] | knowledge.played[maker]
    if seen & suit or (contract.ordered and maker == view.dealer):
        return knowledge
    holdings = [1 << card for card in each(suit)]
    if is_stuck(passes_of(view), view.options):
        holdings.append(PACK.suits[upcard // RANKS] ^ 1 << upcard)  # None of the three suits.
    ways = [way for cards in holdings if (way := _given(knowledge, maker, cards & ~seen))]
    if not ways and knowledge.can_be_dealt():
        raise BadView("bids", "the maker can't have held a card of the suit that it named")
    return ways[0] if len(ways) == 1 else knowledge


def _given(knowledge: Knowledge, seat: int, cards: int) -> Knowledge | None:
    """What would be known if the seat held these unseen cards, or None if it can't."""
    counts, known = list(knowledge.counts), list(knowledge.known)
    counts[seat] -= cards.bit_count()
    known[seat] |= cards
    if cards & ~knowledge.may_hold(seat) or counts[seat] < 0:
        return None
    supposed = knowledge._replace(unseen=knowledge.unseen ^ cards, counts=counts, known=known)
    return supposed if supposed.can_be_dealt() else None

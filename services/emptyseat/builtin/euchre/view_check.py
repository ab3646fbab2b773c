"""Whether a euchre view could be real. Kernels check no bounds, so they rely on this."""

from emptyseat.builtin.euchre.bidding import (
    MOST_BIDS,
    PASS,
    SEATS,
    TRICKS,
    Contract,
    discard_move,
    legal_bids,
)
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, RANKS
from emptyseat.builtin.euchre.knowledge import contract_of, knowledge_of, upcard_of
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games import BadView
from emptyseat.games.cards.checks import check_disjoint, check_legal, check_turns
from emptyseat.games.cards.pack import SUITS, names_in
from emptyseat.games.cards.tricks import Knowledge


def check_view(view: EuchreView) -> None:
    """Each step relies on the ones before it."""
    _check_table(view)
    _check_cards(view)
    _check_bids(view)
    contract = contract_of(view)
    _check_contract(view, contract)
    _check_turn(view, contract)
    knowledge = knowledge_of(view)
    _check_own_cards(view, contract, knowledge)
    if not knowledge.can_be_dealt():
        raise BadView("tricks", "no deal of the unseen cards fits the voids shown")
    check_legal(view, _legal(view, contract))


def _check_table(view: EuchreView) -> None:
    for field in ("seat", "dealer"):
        if not 0 <= getattr(view, field) < SEATS:
            raise BadView(field, "must be a seat from 0 to 3")
    if not all(0 <= points < view.options.points for points in view.score):
        raise BadView("score", "must be from 0 to one less than the points that win")
    if len(view.tricks) >= TRICKS:
        raise BadView("tricks", "the hand is over")


def _check_cards(view: EuchreView) -> None:
    if view.upcard not in PACK.index:
        raise BadView("upcard", "must be a card of this game")
    discard = [] if view.discard is None else [view.discard]
    tricks, trick = names_in(*view.tricks), names_in(view.trick)
    check_disjoint(PACK, hand=view.hand, discard=discard, tricks=tricks, trick=trick)


def _check_bids(view: EuchreView) -> None:
    for passes, (seat, bid) in enumerate(view.bids):
        if seat != (view.dealer + 1 + passes) % SEATS:
            raise BadView("bids", "must go round from the seat after the dealer")
        if passes == MOST_BIDS - 1 and bid == PASS:
            raise BadView("bids", "an eighth pass leaves no hand to play")
        if bid == PASS:
            continue
        allowed = legal_bids(passes, upcard_of(view) // RANKS, view.options.stick_the_dealer)
        if bid not in allowed or passes != len(view.bids) - 1:
            raise BadView("bids", "must be passes, and then at most one bid that its round allows")


def _check_contract(view: EuchreView, contract: Contract | None) -> None:
    facts: tuple[str | None, int | None, bool]
    if contract is None:
        phase, facts = "bid", (None, None, False)
    else:
        discarding = contract.picks_up(view.dealer) and view.seat == view.dealer
        phase = "discard" if discarding and view.discard is None else "play"
        facts = (SUITS[contract.trump], contract.maker, contract.alone)
    for field, fact in zip(("trump", "maker", "alone"), facts, strict=True):
        if getattr(view, field) != fact:
            raise BadView(field, "doesn't follow from the bids")
    if view.phase != phase:
        raise BadView("phase", "doesn't follow from the bids and the discard")
    if view.phase != "play" and (view.tricks or view.trick):
        raise BadView("tricks" if view.tricks else "trick", "the play has not begun")


def _check_turn(view: EuchreView, contract: Contract | None) -> None:
    winners: list[int] = []
    if contract is None:
        to_move = (view.dealer + 1 + len(view.bids)) % SEATS
    elif view.phase == "discard":
        to_move = view.dealer
    else:
        seats = [seat for seat in range(SEATS) if seat != contract.sitting_out]
        leader = contract.after(view.dealer)
        *winners, to_move = check_turns(view, RANKINGS[contract.trump], seats, leader)
    if view.seat != to_move:
        raise BadView("seat", "it is another seat's turn")
    sides = [seat % 2 for seat in winners]
    if view.taken != (sides.count(0), sides.count(1)):
        raise BadView("taken", "doesn't follow from the tricks")


def _check_own_cards(view: EuchreView, contract: Contract | None, knowledge: Knowledge) -> None:
    """The hand, the discard and the upcard."""
    if len(view.hand) != TRICKS - len(view.tricks) + (view.phase == "discard"):
        raise BadView("hand", "has the wrong number of cards for this point of the hand")
    taken = contract is not None and contract.picks_up(view.dealer)
    if view.discard is not None and not (taken and view.seat == view.dealer):
        raise BadView("discard", "only a dealer who took the upcard has one")
    upcard = 1 << upcard_of(view)
    holders = [seat for seat in range(SEATS) if knowledge.played[seat] & upcard]
    if view.upcard in view.hand:
        holders.append(view.seat)
    if not taken:
        possible = not holders
    elif holders or view.seat == view.dealer:
        possible = holders == [view.dealer]
    else:
        has_room = knowledge.counts[view.dealer] >= 0
        possible = has_room and bool(knowledge.allowed[view.dealer] & upcard)
    if not possible:
        raise BadView("upcard", "stays with a dealer who took it until played, or else is out")


def _legal(view: EuchreView, contract: Contract | None) -> tuple[str, ...]:
    if contract is None:
        return legal_bids(len(view.bids), upcard_of(view) // RANKS, view.options.stick_the_dealer)
    if view.phase == "discard":
        return tuple(discard_move(card) for card in view.hand if card != view.upcard)
    return PACK.show(RANKINGS[contract.trump].playable(PACK.mask(view.hand), view.trick))

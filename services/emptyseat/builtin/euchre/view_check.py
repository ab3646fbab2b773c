"""Whether a euchre view could be real. Kernels check no bounds, so they rely on this."""

from emptyseat.builtin.euchre.bidding import (
    ANSWERS,
    DEFEND_ALONE,
    MOST_BIDS,
    PASS,
    SEATS,
    TRICKS,
    Contract,
    contracts_open,
    discard_move,
    discards,
    legal_bids,
)
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, RANKS
from emptyseat.builtin.euchre.knowledge import answers_of, contract_of, knowledge_of, upcard_of
from emptyseat.builtin.euchre.notation import MOVES
from emptyseat.builtin.euchre.refusals import refusal
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games import BadView
from emptyseat.games.cards.checks import check_disjoint, check_legal, check_turns
from emptyseat.games.cards.pack import SUITS, names_in
from emptyseat.games.cards.tricks import Knowledge

_WHERE_THE_UPCARD_GOES = "stays with a dealer who took it until played, or else is out"


def check_view(view: EuchreView) -> None:
    """Each step relies on the ones before it."""
    _check_table(view)
    _check_cards(view)
    _check_bids(view)
    contract = contract_of(view)
    _check_contract(view, contract)
    _check_turn(view, contract)
    _check_own_cards(view, contract)
    _check_upcard(view, contract)
    _check_hidden_cards(view, knowledge_of(view))
    check_legal(
        PACK,
        view,
        _legal(view, contract),
        lambda move: refusal(view, move).rule if move in MOVES else None,
    )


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
        if bid != PASS:
            if bid not in legal_bids(passes, upcard_of(view), PACK.all, view.options):
                raise BadView("bids", "must be passes, and then a bid that the rules allow")
            _check_answers(view, passes)
            return


def _check_answers(view: EuchreView, passes: int) -> None:
    maker, bid = view.bids[passes]
    contract = contracts_open(maker, passes, upcard_of(view) // RANKS)[bid]
    for answers, (seat, answer) in enumerate(view.bids[passes + 1 :]):
        if answer not in ANSWERS or seat != contract.next_to_answer(answers, view.options):
            problem = "end when trump is made, or under defend_alone with the defenders' answers"
            raise BadView("bids", problem)
        if answer == DEFEND_ALONE:
            contract = contract._replace(lone_defender=seat)


def _check_contract(view: EuchreView, contract: Contract | None) -> None:
    facts: tuple[str | None, int | None, bool]
    if contract is None:
        phase, facts = "bid", (None, None, False)
    else:
        phase, facts = (
            _phase(view, contract),
            (SUITS[contract.trump], contract.maker, contract.alone),
        )
    for field, fact in zip(("trump", "maker", "alone"), facts, strict=True):
        if getattr(view, field) != fact:
            raise BadView(field, "doesn't follow from the bids")
    if view.phase != phase:
        raise BadView("phase", "doesn't follow from the bids and the discard")
    if view.phase != "play" and (view.tricks or view.trick):
        raise BadView("tricks" if view.tricks else "trick", "the play has not begun")


def _phase(view: EuchreView, contract: Contract) -> str:
    answers = len(answers_of(view))
    if contract.picks_up(view.dealer) and view.seat == view.dealer and view.discard is None:
        if answers:
            raise BadView("discard", "the dealer makes one before the defenders answer")
        return "discard"
    return "play" if contract.next_to_answer(answers, view.options) is None else "defend"


def _check_turn(view: EuchreView, contract: Contract | None) -> None:
    winners: list[int] = []
    to_move: int | None
    if contract is None:
        to_move = (view.dealer + 1 + len(view.bids)) % SEATS
    elif view.phase == "discard":
        to_move = view.dealer
    elif view.phase == "defend":
        to_move = contract.next_to_answer(len(answers_of(view)), view.options)
    else:
        seats, leader = list(contract.seats), contract.leader(view.dealer, view.options)
        *winners, to_move = check_turns(view, RANKINGS[contract.trump], seats, leader)
    if view.seat != to_move:
        raise BadView("seat", "it is another seat's turn")
    sides = [seat % 2 for seat in winners]
    if view.taken != (sides.count(0), sides.count(1)):
        raise BadView("taken", "doesn't follow from the tricks")


def _check_own_cards(view: EuchreView, contract: Contract | None) -> None:
    if len(view.hand) != TRICKS - len(view.tricks) + (view.phase == "discard"):
        raise BadView("hand", "has the wrong number of cards for this point of the hand")
    taken = contract is not None and contract.picks_up(view.dealer)
    if view.discard is not None and not (taken and view.seat == view.dealer):
        raise BadView("discard", "only a dealer who took the upcard has one")


def _check_upcard(view: EuchreView, contract: Contract | None) -> None:
    plays = (play for trick in (*view.tricks, view.trick) for play in trick)
    holders = [seat for seat, name in plays if name == view.upcard]
    if view.upcard in view.hand or (view.options.discard_upcard and view.upcard == view.discard):
        holders.append(view.seat)
    if contract is None or not contract.picks_up(view.dealer):
        possible = not holders
    else:
        possible = holders == [view.dealer] or not (holders or view.seat == view.dealer)
    if not possible:
        raise BadView("upcard", _WHERE_THE_UPCARD_GOES)


def _check_hidden_cards(view: EuchreView, knowledge: Knowledge) -> None:
    upcard = knowledge.known[view.dealer] & 1 << upcard_of(view)
    if knowledge.counts[view.dealer] < 0 or upcard & ~knowledge.allowed[view.dealer]:
        raise BadView("upcard", _WHERE_THE_UPCARD_GOES)
    if not knowledge.can_be_dealt():
        raise BadView("tricks", "no deal of the unseen cards fits the voids shown")


def _legal(view: EuchreView, contract: Contract | None) -> tuple[str, ...]:
    hand = PACK.mask(view.hand)
    if contract is None:
        return legal_bids(len(view.bids), upcard_of(view), hand, view.options)
    if view.phase == "discard":
        return tuple(map(discard_move, PACK.show(discards(hand, upcard_of(view), view.options))))
    if view.phase == "defend":
        return ANSWERS
    return PACK.show(RANKINGS[contract.trump].playable(hand, view.trick))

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
from emptyseat.builtin.euchre.knowledge import Knowledge, contract_of, upcard_of
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.errors import BadView
from emptyseat.games.cards import SUITS, can_be_dealt


def check_view(view: EuchreView) -> None:
    """Each step relies on the ones before it."""
    _check_table(view)
    _check_cards(view)
    _check_bids(view)
    contract = contract_of(view)
    _check_contract(view, contract)
    _check_turn(view, contract)
    knowledge = Knowledge(view)
    _check_own_cards(view, knowledge)
    _check_upcard(view, knowledge)
    _check_voids(knowledge)
    _check_legal(view, knowledge)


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
    placed = 0
    for field, names in (
        ("hand", view.hand),
        ("discard", [] if view.discard is None else [view.discard]),
        ("tricks", [card for trick in view.tricks for _, card in trick]),
        ("trick", [card for _, card in view.trick]),
    ):
        cards = PACK.checked_mask(names, field)
        if cards & placed:
            raise BadView(field, "holds a card that is also elsewhere")
        placed |= cards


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
    taken = [0, 0]
    if contract is None:
        to_move = (view.dealer + 1 + len(view.bids)) % SEATS
    elif view.phase == "discard":
        to_move = view.dealer
    else:
        to_move, taken = _follow_the_play(view, contract)
    if view.seat != to_move:
        raise BadView("seat", "it is another seat's turn")
    if list(view.taken) != taken:
        raise BadView("taken", "doesn't follow from the tricks")


def _follow_the_play(view: EuchreView, contract: Contract) -> tuple[int, list[int]]:
    """The seat to move and each side's tricks, if the cards fell in turn and without a revoke."""
    ranking = RANKINGS[contract.trump]
    to_move, taken, lacks = contract.after(view.dealer), [0, 0], [0] * SEATS
    for number, trick in enumerate((*view.tricks, view.trick)):
        finished = number < len(view.tricks)
        field = "tricks" if finished else "trick"
        if len(trick) > contract.players or (len(trick) == contract.players) != finished:
            raise BadView(field, "a trick ends with one card from each seat in the hand")
        cards = [PACK.index[name] for _, name in trick]
        for (seat, _), card in zip(trick, cards, strict=True):
            if seat != to_move:
                raise BadView(field, "a card was played out of turn")
            if lacks[seat] >> card & 1:
                raise BadView(field, "a seat played a suit that it had failed to follow")
            if ranking.suit_of[card] != ranking.suit_of[cards[0]]:
                lacks[seat] |= ranking.suit_with(cards[0])
            to_move = contract.after(seat)
        if finished:
            to_move, _ = trick[ranking.winning(cards)]
            taken[to_move % 2] += 1
    return to_move, taken


def _check_own_cards(view: EuchreView, knowledge: Knowledge) -> None:
    if len(view.hand) != TRICKS - len(view.tricks) + (view.phase == "discard"):
        raise BadView("hand", "has the wrong number of cards for this point of the hand")
    if knowledge.hand & knowledge.lacks[view.seat]:
        raise BadView("hand", "holds a suit that the seat failed to follow")
    took_upcard = knowledge.contract and knowledge.contract.picks_up(view.dealer)
    if view.discard is not None and not (took_upcard and view.seat == view.dealer):
        raise BadView("discard", "only a dealer who took the upcard has one")


def _check_upcard(view: EuchreView, knowledge: Knowledge) -> None:
    upcard = 1 << knowledge.upcard
    holders = [seat for seat in range(SEATS) if knowledge.played[seat] & upcard]
    if knowledge.hand & upcard:
        holders.append(view.seat)
    if not (knowledge.contract and knowledge.contract.picks_up(view.dealer)):
        possible = not holders
    elif holders or view.seat == view.dealer:
        possible = holders == [view.dealer]
    else:
        out_of_cards = knowledge.played[view.dealer].bit_count() == TRICKS
        possible = not (out_of_cards or knowledge.lacks[view.dealer] & upcard)
    if not possible:
        raise BadView("upcard", "stays with a dealer who took it until played, or else is out")


def _check_voids(knowledge: Knowledge) -> None:
    possible = (knowledge.unseen & ~lacks for lacks in knowledge.lacks)
    if not can_be_dealt(zip(knowledge.hidden, possible, strict=True)):
        raise BadView("tricks", "no deal of the unseen cards fits the voids shown")


def _check_legal(view: EuchreView, knowledge: Knowledge) -> None:
    if knowledge.contract is None:
        moves = legal_bids(len(view.bids), knowledge.upcard // RANKS, view.options.stick_the_dealer)
    elif view.phase == "discard":
        moves = tuple(discard_move(card) for card in view.hand if card != view.upcard)
    else:
        trick = [PACK.index[card] for _, card in view.trick]
        moves = PACK.show(RANKINGS[knowledge.contract.trump].playable(knowledge.hand, trick))
    if sorted(view.legal) != sorted(moves):
        raise BadView("legal", "these are not the moves that the rules allow here")

"""Whether a tarot view could be real. Kernels check no bounds, so they rely on this."""

from itertools import chain, zip_longest

from emptyseat.builtin.tarot.cards import (
    HONOURS,
    KINGS,
    OUDLERS,
    PACK,
    PLAIN,
    RANKING,
    has_bare_petit,
)
from emptyseat.builtin.tarot.knowledge import knowledge_of
from emptyseat.builtin.tarot.notation import handful_size, read_move
from emptyseat.builtin.tarot.turn import Turn, banned_leads, bids_after, callable_cards
from emptyseat.builtin.tarot.view import (
    CHIEN_SIZE,
    CONTRACTS,
    HAND_SIZE,
    HANDFUL_BONUS,
    SEAT_COUNTS,
    SEATS_WITH_A_CALL,
    TURNS_THE_CHIEN,
    Contract,
    TarotView,
)
from emptyseat.games import BadInput, BadView
from emptyseat.games.cards.checks import check_disjoint, check_legal, check_turns
from emptyseat.games.cards.pack import names_in
from emptyseat.games.cards.tricks import Knowledge


def check_view(view: TarotView) -> None:
    """Each check relies on those before it."""
    _check_seat_count(view)
    _check_table(view)
    _check_bids(view)
    _check_phase(view)
    _check_chien(view)
    _check_cards(view)
    _check_handfuls(view)
    _check_order_of_play(view)
    knowledge = knowledge_of(view)
    _check_hand(view, knowledge)
    if not knowledge.can_be_dealt():
        raise BadView("tricks", "no deal fits them, with the call, the chien and the handfuls")
    _check_legal(view)


def _check_seat_count(view: TarotView) -> None:
    """Two fields have an entry a seat. Where they disagree, the size of the hand decides."""
    if view.seats == len(view.handfuls):
        if view.seats not in SEAT_COUNTS:
            raise BadView("scores", f"is for {view.seats} seats, but tarot takes 3, 4 or 5")
        return
    believe_scores = view.seats in SEAT_COUNTS and HAND_SIZE.get(len(view.handfuls)) != _dealt(view)
    raise BadView("handfuls" if believe_scores else "scores", "needs one entry for each seat")


def _dealt(view: TarotView) -> int:
    """How many cards the seat must have been dealt, to hold so many now."""
    gained = len(view.chien) - len(view.discards) if view.seat == view.taker else 0
    return len(view.hand) + len(view.tricks) - gained


def _check_table(view: TarotView) -> None:
    if sum(view.scores) != 0:
        raise BadView("scores", "must add up to 0")
    seats = {"seat": view.seat, "dealer": view.dealer, "options.dealer": view.options.dealer or 0}
    for field, seat in seats.items():
        if not 0 <= seat < view.seats:
            raise BadView(field, "is not a seat of this table")
    if len(view.sheets) >= view.options.hands:
        raise BadView("sheets", "the match is over")
    totals = map(sum, zip_longest(*(sheet.scores for sheet in view.sheets), fillvalue=0))
    if view.sheets and tuple(totals) != view.scores:
        raise BadView("sheets", "don't add up to the scores")
    if view.phase == "over":
        raise BadView("phase", "no hand is in play")


def _check_bids(view: TarotView) -> None:
    taker = None
    contract: Contract | None = None
    closed = False
    for spoken, bid in enumerate(view.bids, start=1):
        if closed or bid not in bids_after(contract):
            raise BadView("bids", "each seat speaks once, to pass or to top the best bid")
        if bid in CONTRACTS:
            taker, contract = (view.dealer + spoken) % view.seats, bid
        closed = spoken == view.seats or bid == CONTRACTS[-1]
    if view.taker != taker or view.contract != contract:
        raise BadView("taker" if view.taker != taker else "contract", "doesn't fit the bids")
    if closed == (view.phase == "bid") or (closed and taker is None):
        raise BadView("phase", "doesn't fit the bids")


def _check_phase(view: TarotView) -> None:
    calls = view.seats == SEATS_WITH_A_CALL
    if view.phase == "discard" and view.contract not in TURNS_THE_CHIEN:
        raise BadView("phase", "this contract has no discard")
    if view.phase == "call" and not calls:
        raise BadView("phase", "there is a call only at five seats")
    if (view.called is not None) != (calls and view.phase not in ("bid", "call")):
        raise BadView(
            "called", "must be null until a taker at five seats has called, and no longer"
        )
    if view.called is not None and not check_disjoint(PACK, called=[view.called]) & HONOURS:
        raise BadView("called", "must be an honour")
    if view.phase == "play":
        return
    for field in ("slam", "tricks", "trick"):
        if getattr(view, field):
            raise BadView(field, "the play has not begun")
    if any(view.handfuls):
        raise BadView("handfuls", "the play has not begun")
    speaker = (view.dealer + 1 + len(view.bids)) % view.seats
    if view.seat != (speaker if view.phase == "bid" else view.taker):
        raise BadView("seat", "it is not this seat's turn")


def _check_chien(view: TarotView) -> None:
    turned = view.contract in TURNS_THE_CHIEN and view.phase not in ("bid", "call")
    size = CHIEN_SIZE[view.seats] if turned else 0
    if check_disjoint(PACK, chien=view.chien).bit_count() != size:
        raise BadView("chien", f"must hold {size} cards here")
    discards = check_disjoint(PACK, discards=view.discards)
    if discards & (KINGS | OUDLERS | (0 if view.seat == view.taker else PLAIN)):
        raise BadView("discards", "holds a card that can't be discarded, or seen by this seat")
    least = size if view.seat == view.taker and view.phase != "discard" else 0
    if not least <= len(view.discards) <= size - (view.phase == "discard"):
        raise BadView("discards", "holds the wrong number of cards")


def _check_cards(view: TarotView) -> None:
    if len(view.tricks) >= HAND_SIZE[view.seats] or set(map(len, view.tricks)) - {view.seats}:
        raise BadView("tricks", "must be fewer than a hand's cards, each with one card a seat")
    tricks, trick = names_in(*view.tricks), names_in(view.trick)
    check_disjoint(PACK, discards=view.discards, tricks=tricks, trick=trick, hand=view.hand)
    if missing := HAND_SIZE[view.seats] - _dealt(view):
        raise BadView("hand", f"must hold {len(view.hand) + missing} cards, at {view.seats} seats")


def _check_handfuls(view: TarotView) -> None:
    had_a_turn = {view.seat, *(seat for seat, _ in view.trick)}
    check_disjoint(PACK, handfuls=[*chain(*view.handfuls)])
    for seat, names in enumerate(view.handfuls):
        if not names:
            continue
        shown = PACK.mask(names)
        not_its_own = 0 if seat == view.taker else PACK.mask(view.discards)
        if len(names) not in HANDFUL_BONUS[view.seats] or shown & (PLAIN | not_its_own):
            raise BadView("handfuls", f"seat {seat}'s is not a handful of its trumps")
        if not view.tricks and seat not in had_a_turn:
            raise BadView("handfuls", f"seat {seat} has not had its turn")


def _check_order_of_play(view: TarotView) -> None:
    if view.phase != "play":
        return
    assert view.taker is not None
    leader = view.taker if view.slam else (view.dealer + 1) % view.seats
    if check_turns(view, RANKING, [*range(view.seats)], leader)[-1] != view.seat:
        raise BadView("trick", "must go round from the seat with the lead to this one")
    field, first = ("tricks", view.tricks[0]) if view.tricks else ("trick", view.trick)
    opening = [name for name in names_in(first) if name != "EX"][:1]
    if view.called is not None and PACK.mask(opening) & banned_leads(PACK.index[view.called]):
        raise BadView(field, "the opening lead can't be of the called suit")


def _check_hand(view: TarotView, knowledge: Knowledge) -> None:
    dealt = knowledge.known[view.seat] | knowledge.played[view.seat]
    if view.seat == view.taker:
        if PACK.mask(view.chien) & knowledge.unseen:
            raise BadView("chien", "holds a card that the taker never picked up")
        dealt = (dealt | PACK.mask(view.discards)) & ~PACK.mask(view.chien)
        if view.called is not None and not callable_cards(dealt) >> PACK.index[view.called] & 1:
            raise BadView("called", "this hand could not have called it")
    if has_bare_petit(dealt):
        raise BadView("hand", "would have voided the deal")
    if PACK.mask(view.handfuls[view.seat]) & knowledge.unseen:
        raise BadView("handfuls", "this seat showed a card that it never held")


def _check_legal(view: TarotView) -> None:
    """Another server may list any valid handful, and its cards in any order."""
    turn = Turn.of(view)

    def refusal(move: str) -> BadInput | None:
        try:
            turn.check(read_move(move))
        except BadInput as error:
            return error
        return None

    def is_a_valid_handful(move: str) -> bool:
        well_spelled = handful_size(move) and set(move.split(" ")[1:]) <= PACK.index.keys()
        return bool(well_spelled and not refusal(move))

    moves = turn.legal()
    if view.legal != moves:
        allowed = {*moves, *filter(is_a_valid_handful, view.legal)}
        check_legal(PACK, view, tuple(allowed), lambda move: getattr(refusal(move), "rule", None))

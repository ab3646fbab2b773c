"""Whether a Thulla view could be real. Kernels check no bounds, so they rely on this."""

from emptyseat.errors import BadView
from emptyseat.games.cards import SUITS
from emptyseat.games.thulla.view import (
    ACE_OF_SPADES,
    MOVE_LIMIT,
    PACK,
    RANKS,
    SEAT_COUNTS,
    SUIT_MASKS,
    ThullaView,
)

_SUIT_SETS = [
    sum(mask for suit, mask in enumerate(SUIT_MASKS) if suits >> suit & 1) for suits in range(16)
]


def check_view(view: ThullaView) -> None:
    _check_seats(view)
    hand = PACK.checked_mask(view.hand, "hand")
    _check_cards(view, hand)
    _check_trick(view)
    _check_legal(view, hand)


def _check_seats(view: ThullaView) -> None:
    seats = len(view.counts)
    if seats not in SEAT_COUNTS:
        raise BadView("counts", "needs one entry a seat, for 2 to 6 seats")
    for field in ("away", "lacks", "known"):
        if len(getattr(view, field)) != seats:
            raise BadView(field, f"needs one entry for each of the {seats} seats")
    for field in ("seat", "caller", "drawer"):
        seat = getattr(view, field)
        if seat is not None and (not 0 <= seat < seats or view.away[seat]):
            raise BadView(field, "is not a seat that is still in")
    if view.away.count(False) < 2 or view.loser is not None:
        raise BadView("loser" if view.loser is not None else "away", "the round is over")
    for field in ("moves", "pickups"):
        if not 0 <= getattr(view, field) < MOVE_LIMIT:
            raise BadView(field, f"must be from 0 to {MOVE_LIMIT - 1}")


def _check_cards(view: ThullaView, hand: int) -> None:
    if not hand or len(view.hand) != view.counts[view.seat]:
        raise BadView("hand", "must hold the seat's count of cards, and at least one")
    placed = hand
    for field, names in (("waste", view.waste), ("trick", [card for _, card in view.trick])):
        cards = PACK.checked_mask(names, field)
        if cards & placed:
            raise BadView(field, "holds a card that is also elsewhere")
        placed |= cards
    played = [seat for seat, _ in view.trick]
    hidden = []
    for seat, count in enumerate(view.counts):
        known = PACK.checked_mask(view.known[seat], "known") if view.known[seat] else 0
        if known & (~hand if seat == view.seat else placed) or known.bit_count() > count >= 0:
            raise BadView("known", f"seat {seat} can't be holding these cards")
        if count < 0 or (count if view.away[seat] else not count and seat not in played):
            raise BadView("counts", f"seat {seat}'s count doesn't fit with `away`")
        if view.lacks[seat].strip(SUITS) or len(view.lacks[seat]) > len(SUITS):
            raise BadView("lacks", "takes the letters C, D, H and S")
        placed |= known
        if seat != view.seat:
            hidden.append((count - known.bit_count(), view.lacks[seat]))
    unseen = PACK.all - placed
    if sum(count for count, _ in hidden) != unseen.bit_count():
        raise BadView("counts", "with the waste and the trick, they don't add up to 52")
    _check_lacks(unseen, hidden)


def _check_lacks(unseen: int, hidden: list[tuple[int, str]]) -> None:
    """Hall's condition: seats confined to some suits can't need more than those suits have."""
    confined = [
        (count, sum(1 << suit for suit, letter in enumerate(SUITS) if letter not in lacks))
        for count, lacks in hidden
        if count and lacks
    ]
    unions = {0}
    for _, allowed in confined:
        unions |= {suits | allowed for suits in unions}
    for suits in unions if confined else ():
        needed = sum(count for count, allowed in confined if not allowed & ~suits)
        if needed > (unseen & _SUIT_SETS[suits]).bit_count():
            raise BadView("lacks", "no deal of the unseen cards fits these voids")


def _check_trick(view: ThullaView) -> None:
    seats = len(view.counts)
    # Everyone still in, ending with the seat just before this one.
    before = [
        s % seats for s in range(view.seat + 1, view.seat + seats) if not view.away[s % seats]
    ]
    if view.trick and [seat for seat, _ in view.trick] != before[-len(view.trick) :]:
        raise BadView("trick", "must come from the seats just before this one, in order")
    if not view.first_trick and len({card[-1] for _, card in view.trick}) > 1:
        raise BadView("trick", "a thulla would have ended it")
    if view.first_trick and (view.trick[0][1] != "AS" if view.trick else "AS" not in view.hand):
        raise BadView("first_trick", "AS opens the first trick")
    if view.caller is not None and (view.trick or view.caller != before[-1] or len(before) < 2):
        raise BadView("caller", "must be the seat before, about to lead, with three or more in")
    if view.drawer is not None and view.drawer != (view.trick[0][0] if view.trick else view.seat):
        raise BadView("drawer", "must be the seat that leads this trick")


def _check_legal(view: ThullaView, hand: int) -> None:
    if view.caller is not None:
        moves = {"accept", "refuse"}
    elif view.trick:
        moves = set(PACK.show(hand & SUIT_MASKS[PACK.index[view.trick[0][1]] // RANKS] or hand))
    elif view.first_trick:
        moves = {PACK.names[ACE_OF_SPADES]}
    else:
        moves = set(view.hand)
        # A view doesn't say whether a call was just refused, so `call` may be absent.
        if view.options.hand_call and view.away.count(False) > 2 and "call" in view.legal:
            moves.add("call")
    if len(view.legal) != len(moves) or moves != set(view.legal):
        raise BadView("legal", "these are not the moves that the rules allow here")

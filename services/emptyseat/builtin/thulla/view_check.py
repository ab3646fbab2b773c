"""Whether a Thulla view could be real. Kernels check no bounds, so they rely on this."""

from collections import Counter
from functools import partial

from emptyseat.builtin.thulla.cards import PACK, RANKING
from emptyseat.builtin.thulla.knowledge import CARDS_OUTSIDE, knowledge_of
from emptyseat.builtin.thulla.notation import ANSWERS, WORDS
from emptyseat.builtin.thulla.refusals import refusal
from emptyseat.builtin.thulla.view import MOVE_LIMIT, SEAT_COUNTS, ThullaView
from emptyseat.games import BadView, check_disjoint, check_legal
from emptyseat.games.cards.pack import names_in


def check_view(view: ThullaView) -> None:
    """Each check relies on those before it."""
    _check_seats(view)
    hand = check_disjoint(PACK, hand=view.hand)
    # Where another field and `counts` disagree, the counts are right if they make a whole pack.
    surplus = sum(view.counts) + len(view.waste) + len(view.trick) - len(PACK.names)
    _check_away(view, blame="counts" if surplus else "away")
    _check_trick(view)
    if missing := view.counts[view.seat] - len(view.hand):
        field = "counts" if missing == surplus else "hand"
        raise BadView(field, "the seat's count must be the size of its hand")
    placed = check_disjoint(PACK, hand=view.hand, waste=view.waste, trick=names_in(view.trick))
    _check_holdings(view, hand, placed)
    if surplus:
        raise BadView("counts", "with the waste and the trick, they don't add up to 52")
    if any(view.lacks) and not knowledge_of(view).can_be_dealt():
        raise BadView("lacks", "no deal of the unseen cards fits these voids")
    _check_call_and_draw(view)
    check_legal(PACK, view, _legal(view, hand), partial(_rule_against, view))


def _check_seats(view: ThullaView) -> None:
    seats = len(view.counts)
    if not len(view.away) == len(view.lacks) == len(view.known) == seats:
        sizes = {field: len(getattr(view, field)) for field in ("counts", "away", "lacks", "known")}
        [(seats, _)] = Counter(sizes.values()).most_common(1)
        field = next(field for field, size in sizes.items() if size != seats)
        raise BadView(field, f"needs one entry for each of the {seats} seats")
    if seats not in SEAT_COUNTS:
        raise BadView("counts", "needs one entry a seat, for 2 to 6 seats")
    if not 0 <= view.seat < seats or (view.away[view.seat] and not view.counts[view.seat]):
        raise BadView("seat", "is not a seat that is still in")
    if view.away.count(False) < 2 or view.loser is not None:
        raise BadView("loser" if view.loser is not None else "away", "the round is over")
    if not 0 <= view.moves < MOVE_LIMIT:
        raise BadView("moves", f"must be from 0 to {MOVE_LIMIT - 1}")
    if not 0 <= view.pickups < MOVE_LIMIT:
        raise BadView("pickups", f"must be from 0 to {MOVE_LIMIT - 1}")


def _check_away(view: ThullaView, blame: str) -> None:
    """A seat still in can be without cards only until the trick with its last one ends."""
    for seat, count in enumerate(view.counts):
        if count < 0:
            raise BadView("counts", "can't be negative")
        if view.away[seat] == bool(count) and (count or seat not in dict(view.trick)):
            raise BadView(blame, f"seat {seat} must be away if it has no cards, and only then")


def _seat_before(view: ThullaView, seat: int) -> int:
    seat = (seat - 1) % len(view.away)
    return _seat_before(view, seat) if view.away[seat] else seat


def _check_trick(view: ThullaView) -> None:
    expected = view.seat
    for seat, card in reversed(view.trick):
        expected = _seat_before(view, expected)
        if seat != expected or seat == view.seat:
            raise BadView("trick", "must come from the seats just before this one, in order")
        if card not in PACK.index:
            raise BadView("trick", "holds something that is not a card of this game")
        if card[-1] != view.trick[-1][1][-1] and not view.first_trick:
            raise BadView("trick", "a thulla would have ended it")
    if view.first_trick and (view.trick[0][1] != "AS" if view.trick else "AS" not in view.hand):
        raise BadView("first_trick", "AS opens the first trick")
    seats = range(len(view.counts))
    for seat, card in view.last_trick:
        if seat not in seats or card not in PACK.index or len(view.last_trick) > len(seats):
            raise BadView("last_trick", "must be cards played by seats of this table")


def _check_holdings(view: ThullaView, hand: int, placed: int) -> None:
    """Each seat's count, known cards and voids, given the cards `placed` in the open."""
    for seat, count in enumerate(view.counts):
        names = view.known[seat]
        known = check_disjoint(PACK, known=names) if names else 0
        if known and (known & (~hand if seat == view.seat else placed) or len(names) > count):
            raise BadView("known", f"seat {seat} can't be holding these cards")
        allowed = CARDS_OUTSIDE.get(view.lacks[seat])
        if allowed is None:
            raise BadView("lacks", "takes each of the letters C, D, H and S at most once")
        if seat == view.seat and hand & ~(known | allowed):
            raise BadView("lacks", "the hand has a hidden card of a suit that it lacks")
        placed |= known


def _check_call_and_draw(view: ThullaView) -> None:
    if view.caller is not None and (
        view.caller != _seat_before(view, view.seat) or not _may_call(view)
    ):
        raise BadView("caller", "must be the seat before, about to lead, where calls are allowed")
    if view.drawer is None:
        return
    if view.options.empty_lead != "draw" or view.first_trick:
        raise BadView("drawer", "nobody draws here")
    leader, held = (view.trick[0][0], 0) if view.trick else (view.seat, 1)
    if view.drawer != leader or view.counts[leader] != held:
        raise BadView("drawer", "must be the seat that leads this trick, with its only card")


def _may_call(view: ThullaView) -> bool:
    barred = view.trick or view.first_trick or view.drawer is not None
    return view.options.hand_call and not barred and view.away.count(False) > 2


def _legal(view: ThullaView, hand: int) -> tuple[str, ...]:
    if view.caller is not None:
        return ANSWERS
    if view.trick:
        return PACK.show(RANKING.playable(hand, view.trick))
    if view.first_trick:
        return ("AS",)
    # A view doesn't say whether a call was just refused, so `call` may be absent.
    return (*view.hand, "call") if "call" in view.legal and _may_call(view) else view.hand


def _rule_against(view: ThullaView, move: str) -> str | None:
    return refusal(view, move).rule if move in PACK.index or move in WORDS else None

"""A euchre view as text."""

from emptyseat.builtin.euchre.bidding import SEATS, Contract, partner
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.builtin.euchre.knowledge import contract_of
from emptyseat.builtin.euchre.view import HOUSE_RULES, EuchreView
from emptyseat.games import NO_SEAT
from emptyseat.games.cards.pack import SUIT_NAMES, by_seat


def sketch(view: EuchreView) -> list[str]:
    lines = [f"Score: {_by_side(view, view.score)}; game is {view.options.points}"]
    if house_rules := _house_rules(view):
        lines.append(f"House rules: {', '.join(house_rules)}")
    if view.upcard is None:
        return lines
    contract = contract_of(view)
    lines.append(
        f"Seat {view.dealer} dealt, and {_fate_of_the_upcard(view, contract)} {view.upcard}."
    )
    if contract is not None:
        lines += [_trump(contract), f"Tricks: {_by_side(view, view.taken)}"]
    elif bids := view.bids[SEATS:] if len(view.bids) >= SEATS else view.bids:
        lines.append(f"Bids this round: {by_seat(bids)}")
    if view.trick:
        lines.append(f"On the table: {by_seat(view.trick)}")
    return lines


def _house_rules(view: EuchreView) -> list[str]:
    return [name.replace("_", " ") for name in HOUSE_RULES if getattr(view.options, name)]


def _by_side(view: EuchreView, counts: tuple[int, int]) -> str:
    if view.seat == NO_SEAT:
        return f"{counts[0]} to seat 0 and seat 2, {counts[1]} to seat 1 and seat 3"
    return f"us {counts[view.seat % 2]}, them {counts[1 - view.seat % 2]}"


def _fate_of_the_upcard(view: EuchreView, contract: Contract | None) -> str:
    if contract is not None and contract.ordered:
        return "took" if contract.picks_up(view.dealer) else "left"
    return "turned up" if len(view.bids) < SEATS else "turned down"


def _trump(contract: Contract) -> str:
    left = PACK.names[RANKINGS[contract.trump].left_bower]
    line = f"Trump: {SUIT_NAMES[contract.trump]} (left bower {left}), made by seat {contract.maker}"
    if contract.alone:
        line += f" alone; seat {contract.sitting_out} sits out"
    if (defender := contract.lone_defender) is not None:
        line += f". Seat {defender} defends alone; seat {partner(defender)} sits out"
    return line

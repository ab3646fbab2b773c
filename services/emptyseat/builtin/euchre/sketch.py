"""A euchre view as text."""

from emptyseat.builtin.euchre.bidding import SEATS, Contract
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.builtin.euchre.knowledge import contract_of
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games.cards.pack import SUIT_NAMES, by_seat


def sketch(view: EuchreView) -> list[str]:
    us, them = view.seat % 2, 1 - view.seat % 2
    lines = [f"Score: us {view.score[us]}, them {view.score[them]}; game is {view.options.points}"]
    if view.upcard is None:
        return lines
    contract = contract_of(view)
    lines.append(
        f"Seat {view.dealer} dealt, and {_fate_of_the_upcard(view, contract)} {view.upcard}."
    )
    if contract is not None:
        lines += [_trump(contract), f"Tricks: us {view.taken[us]}, them {view.taken[them]}"]
    elif bids := view.bids[SEATS:] if len(view.bids) >= SEATS else view.bids:
        lines.append(f"Bids this round: {by_seat(bids)}")
    if view.trick:
        lines.append(f"On the table: {by_seat(view.trick)}")
    return lines


def _fate_of_the_upcard(view: EuchreView, contract: Contract | None) -> str:
    if contract is not None and contract.ordered:
        return "took" if contract.picks_up(view.dealer) else "left"
    return "turned up" if len(view.bids) < SEATS else "turned down"


def _trump(contract: Contract) -> str:
    left = PACK.names[RANKINGS[contract.trump].left_bower]
    line = f"Trump: {SUIT_NAMES[contract.trump]} (left bower {left}), made by seat {contract.maker}"
    return f"{line} alone; seat {contract.sitting_out} sits out" if contract.alone else line

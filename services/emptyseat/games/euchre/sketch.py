"""A euchre view as text."""

from emptyseat.games.cards import SUIT_NAMES, SUITS
from emptyseat.games.euchre.bidding import SEATS
from emptyseat.games.euchre.cards import PACK, RANKINGS
from emptyseat.games.euchre.view import EuchreView, Play


def sketch(view: EuchreView) -> list[str]:
    us, them = view.seat % 2, 1 - view.seat % 2
    lines = [f"Score: us {view.score[us]}, them {view.score[them]}; game is {view.options.points}"]
    if view.upcard is None:
        return lines
    if view.trump is None:
        return lines + _bidding(view)
    trump = SUITS.index(view.trump)
    lines.append(
        f"Trump: {SUIT_NAMES[trump]} (left bower {PACK.names[RANKINGS[trump].left_bower]}), "
        f"made by seat {view.maker}{', alone' if view.alone else ''}"
    )
    if view.phase == "discard":
        return [*lines, f"Seat {view.dealer} has taken {view.upcard}, and must discard."]
    lines.append(f"Tricks: us {view.taken[us]}, them {view.taken[them]}")
    if view.trick:
        lines.append(f"On the table: {_by_seat(view.trick)}")
    return lines


def _bidding(view: EuchreView) -> list[str]:
    second_round = len(view.bids) >= SEATS
    lines = [
        f"Seat {view.dealer} dealt, and turned {'down' if second_round else 'up'} {view.upcard}."
    ]
    if bids := view.bids[SEATS if second_round else 0 :]:
        lines.append(f"Bids this round: {_by_seat(bids)}")
    return lines


def _by_seat(plays: tuple[Play, ...]) -> str:
    return ", ".join(f"{move} (seat {seat})" for seat, move in plays)

"""A tarot view as text."""

from collections import Counter

from emptyseat.builtin.tarot.events import sheet_lines
from emptyseat.builtin.tarot.knowledge import known_partner
from emptyseat.builtin.tarot.scoring import trick_winner
from emptyseat.builtin.tarot.view import CHIEN_SIZE, TarotView
from emptyseat.games.cards.pack import by_seat


def sketch(view: TarotView) -> list[str]:
    if view.phase == "over":
        return _between_hands(view)
    won = Counter(map(trick_winner, view.tricks))
    lines = [_heading(view), *(_seat_line(view, seat, won[seat]) for seat in range(view.seats))]
    if view.chien:
        lines.append("The chien was " + " ".join(view.chien))
    if view.discards:
        lines.append("Discarded: " + " ".join(view.discards))
    if view.phase == "discard" and view.seat == view.taker:
        lines.append(f"{CHIEN_SIZE[view.seats] - len(view.discards)} more to discard")
    if view.tricks:
        lines.append("Last trick: " + by_seat(view.tricks[-1]))
    if view.trick:
        lines.append("On the table: " + by_seat(view.trick))
    return lines


def _between_hands(view: TarotView) -> list[str]:
    lines = []
    for number, sheet in enumerate(view.sheets, start=1):
        lines += [f"Hand {number} of {view.options.hands}"]
        lines += [f"  {line}" for line in sheet_lines(sheet)]
    totals = ", ".join(f"seat {seat} {score:+}" for seat, score in enumerate(view.scores))
    return [*lines, f"Totals: {totals}"]


def _heading(view: TarotView) -> str:
    facts = [f"Hand {len(view.sheets) + 1} of {view.options.hands}"]
    facts.append("bidding" if view.phase == "bid" else f"{view.contract} by seat {view.taker}")
    if view.called is not None:
        facts.append(f"calling {view.called}")
    if view.slam:
        facts.append("slam announced")
    return ", ".join(facts)


def _seat_line(view: TarotView, seat: int, tricks: int) -> str:
    facts = [f"score {view.scores[seat]:+}"]
    if view.phase == "bid":
        facts += view.bids[(seat - view.dealer - 1) % view.seats :][:1]
        facts += ["dealer"] if seat == view.dealer else []
    else:
        facts += [_role(view, seat), f"{tricks} trick{'' if tricks == 1 else 's'}"]
    if view.handfuls[seat]:
        facts.append("showed " + " ".join(view.handfuls[seat]))
    return f"Seat {seat}: " + "; ".join(facts)


def _role(view: TarotView, seat: int) -> str:
    partner = None if view.phase == "call" else known_partner(view)
    if seat == view.taker:
        return "taker, alone" if view.called and partner == seat else "taker"
    if seat == partner:
        return "partner"
    side_known = partner is not None or (seat == view.seat and view.called)
    return "defender" if side_known else "side unknown"

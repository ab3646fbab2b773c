"""A Thulla view as text."""

from emptyseat.builtin.thulla.view import ThullaView


def sketch(view: ThullaView) -> list[str]:
    lines = [_seat_line(view, seat) for seat in range(len(view.counts))]
    if view.trick:
        lines.append("On the table: " + " ".join(card for _, card in view.trick))
    if view.caller is not None:
        lines.append(f"Seat {view.caller} calls for the whole hand of seat {view.to_move}.")
    return lines


def _seat_line(view: ThullaView, seat: int) -> str:
    if view.away[seat]:
        return f"Seat {seat}: away"
    count = view.counts[seat]
    facts = [f"{count} card{'' if count == 1 else 's'}"]
    if seat != view.seat and view.known[seat]:
        facts.append("picked up " + " ".join(view.known[seat]))
    if seat != view.seat and view.lacks[seat]:
        facts.append("showed out of " + ", ".join(view.lacks[seat]))
    return f"Seat {seat}: " + "; ".join(facts)

"""A finished match, told trick by trick."""

from emptyseat.games import Record, replay
from emptyseat.games.match import Match


def story(record: Record) -> list[str]:
    """One line a trick, with who played what. Other events have a line each."""
    lines: list[str] = []
    trick: list[str] = []

    def watch(match: Match) -> None:
        for event in match.state.events():
            if event.kind == "card":
                trick.append(f"{event.seat}: {' '.join(event.cards):<3}")
            elif trick and event.cards:
                lines.append(f"{'  '.join(trick):<{8 * match.seats}} {event.text}")
                trick.clear()
            else:
                lines.append(event.text)

    replay(record, watch)
    return lines

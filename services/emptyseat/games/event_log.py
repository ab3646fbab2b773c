"""What the latest move did in public, kept so that it costs next to nothing unless it is read."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVarTuple

from emptyseat.games.game import Event

Facts = TypeVarTuple("Facts")


class EventLog:
    """A state clears it once a move or shuffle is accepted, and reads it for `events`.

    `words` has a sentence for each kind that is told, which may use `{seat}` and `{cards}`.
    """

    def __init__(self, words: Mapping[str, str] = {}) -> None:
        self._words = words
        self._entries: list[tuple[Callable[..., Event | Iterable[Event]], Any]] = []

    def clear(self) -> None:
        self._entries = []

    def tell(self, kind: str, seat: int | None = None, *cards: str) -> None:
        """Add an event that has its sentence in `words`."""
        self._entries.append((_worded, (self._words[kind], kind, seat, cards)))

    def defer(self, describe: Callable[[*Facts], Event | Iterable[Event]], *facts: *Facts) -> None:
        """Add what `describe(*facts)` gives when the log is read. The facts must not change."""
        self._entries.append((describe, facts))

    def read(self) -> list[Event]:
        told = (describe(*facts) for describe, facts in self._entries)
        return [event for some in told for event in ([some] if isinstance(some, Event) else some)]


def _worded(sentence: str, kind: str, seat: int | None, cards: tuple[str, ...]) -> Event:
    return Event(kind, sentence.format(seat=seat, cards=" ".join(cards)), seat, cards)

"""Events that cost a referee next to nothing until someone reads them."""

from collections.abc import Iterable, Mapping

from emptyseat.games.game import Event

Happening = tuple[str, int, tuple[str, ...]]
"""An event's kind, seat and cards."""


def describe(happenings: Iterable[Happening], words: Mapping[str, str]) -> list[Event]:
    """`words` has a sentence for each kind, which may use `{seat}` and `{cards}`."""
    return [
        Event(kind, words[kind].format(seat=seat, cards=" ".join(cards)), seat, cards)
        for kind, seat, cards in happenings
    ]

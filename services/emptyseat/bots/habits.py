"""A bot as a list of habits: rules of thumb, each a function named in the players' words."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, TypeVarTuple

from emptyseat.bots.bot import Decision

Facts = TypeVarTuple("Facts")
Choice = TypeVar("Choice")


def first_habit(
    habits: Iterable[Callable[[*Facts], Choice | None]],
    *facts: *Facts,
    spell: Callable[[Choice], str] = str,
    legal: Sequence[str] = (),
) -> Decision:
    """The decision of the first habit that applies, with that habit's name as the reason.

    Each is called with `facts`, and gives None if it doesn't apply. `spell` makes a move of what
    it does give, such as a card's index. Given a view's `legal`, which may be only a part of what
    the rules allow, it passes over a habit whose move isn't there.
    """
    for habit in habits:
        if (choice := habit(*facts)) is not None:
            move = spell(choice)
            if not legal or move in legal:
                return Decision(move, habit.__name__)
    if legal:
        return Decision(min(legal), "take_what_is_allowed")
    raise LookupError("no habit applies: the last one always should")

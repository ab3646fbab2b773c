"""A bot as a list of habits: rules of thumb, each a function named in the players' words."""

from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from emptyseat.bots.bot import Decision

Facts = TypeVarTuple("Facts")
Choice = TypeVar("Choice")


def first_habit(
    habits: Iterable[Callable[[*Facts], Choice | None]],
    *facts: *Facts,
    spell: Callable[[Choice], str] = str,
) -> Decision:
    """The decision of the first habit that applies, with that habit's name as the reason.

    Each is called with `facts`, and gives None if it doesn't apply. `spell` makes a move of what
    it does give, such as a card's index.
    """
    for habit in habits:
        if (choice := habit(*facts)) is not None:
            return Decision(spell(choice), habit.__name__)
    raise LookupError("no habit applies: the last one always should")

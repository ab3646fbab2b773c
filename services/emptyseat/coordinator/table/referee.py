"""The border between a table and its game's own code."""

from collections.abc import Iterator
from contextlib import contextmanager

from emptyseat.errors import IllegalMove, UnreadableMove


class RulesCrashed(Exception):
    """A game's own code failed, so its table can't go on. The cause says how."""


@contextmanager
def game_code(*, may_refuse: bool = False) -> Iterator[None]:
    """Blames the game for whatever is raised inside, but for its refusal of a move."""
    try:
        yield
    except Exception as error:
        if may_refuse and isinstance(error, IllegalMove | UnreadableMove):
            raise
        raise RulesCrashed from error

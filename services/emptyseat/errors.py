"""What can be wrong with input, and how to quote that input safely."""

from collections.abc import Iterable, Sequence

_LONGEST_QUOTE = 60
# Python calls these unprintable, but Persian and Indic words and many emoji are spelled with them.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


class BadInput(ValueError):
    """Input that can't be used. The message names the cause and is safe to show its sender."""

    rule: str | None = None
    """The id of the game's rule that was broken, if that is the cause."""


class UnreadableMove(BadInput):
    """Text that is not a move of this game."""


class IllegalMove(BadInput):
    """A move that the rules forbid here. `rule` is one of the game's `rule_ids`."""

    def __init__(self, *args: object, rule: str | None = None) -> None:
        super().__init__(*args)
        self.rule = rule and str(rule)


class BadView(BadInput):
    """A view that no real position gives. The message names the field, and never a card."""

    def __init__(self, field: str, problem: str, *, rule: str | None = None) -> None:
        super().__init__(f"view.{field}: {problem}")
        self.field, self.rule = field, rule


class Unavailable(Exception):
    """Something that we depend on can't be reached. The message says what, and where."""


def plain(text: str) -> str:
    """`text` with control characters spelled out, so that it can't drive a terminal."""
    return "".join(c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """A user's text, short and inert, for an error message."""
    ending = "…" if len(text) > _LONGEST_QUOTE else ""
    return f"'{plain(text[:_LONGEST_QUOTE])}{ending}'"


def unknown(kind: str, name: str, available: Iterable[str]) -> BadInput:
    return BadInput(f"unknown {kind} {quoted(name)}; available: {', '.join(available) or 'none'}")


def ambiguous(text: str, moves: Sequence[str]) -> UnreadableMove:
    """The refusal of words that fit several moves."""
    return UnreadableMove(f"{quoted(text)} could be {' or '.join(moves)}: say which")

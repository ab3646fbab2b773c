"""A bot as ordered habits: the first one that applies makes the move, and names the reason."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from emptyseat.bots.bot import Ask, Decision
from emptyseat.builtin.tarot.bots.position import Position
from emptyseat.builtin.tarot.notation import Move
from emptyseat.builtin.tarot.view import TarotView

P = TypeVar("P", bound=Position)
Habit = Callable[[P], int | str]
"""Gives a word to say or a mask of cards: "" or 0 where it doesn't apply."""


@dataclass(frozen=True, kw_only=True)
class Style(Generic[P]):
    read: Callable[[TarotView], P]
    bid: Sequence[Habit[P]]
    call: Sequence[Habit[P]]
    discard: Sequence[Habit[P]]
    slam: Sequence[Habit[P]]
    lead: Sequence[Habit[P]]
    follow: Sequence[Habit[P]]

    def choose(self, view: TarotView, ask: Ask) -> Decision:
        return self.decide(self.read(view))

    def decide(self, position: P) -> Decision:
        phase = position.view.phase
        habits = {
            "bid": self.bid,
            "call": self.call,
            "discard": self.discard,
            "slam": self.slam,
            "play": self.follow if position.view.trick else self.lead,
        }[phase]
        for habit in habits:
            if choice := habit(position):
                return Decision(_spell(phase, choice), habit.__name__)
        raise AssertionError(f"no habit covers this {phase}")


def _spell(phase: str, choice: int | str) -> str:
    if isinstance(choice, str):
        return choice
    if phase != "play":
        return str(Move(phase, choice))
    return str(Move("handful" if choice.bit_count() > 1 else "", choice))

"""A tarot bot as a way to read a view, and a list of habits for each kind of turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from emptyseat.bots.bot import Ask, Decision
from emptyseat.bots.habits import first_habit
from emptyseat.builtin.tarot.bots.position import Position
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.view import TarotView

P = TypeVar("P", bound=Position)
Habit = Callable[[P], int | str | None]
"""Gives a card to call, discard or play, or else a whole move."""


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
        return first_habit(habits, position, spell=partial(_spell, phase))


def _spell(phase: str, choice: int | str) -> str:
    if isinstance(choice, str):
        return choice
    return PACK.names[choice] if phase == "play" else f"{phase} {PACK.names[choice]}"

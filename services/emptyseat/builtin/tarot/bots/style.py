"""A tarot bot as a way to read a view, and a list of habits for each kind of turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from emptyseat.bots import Ask, Decision, first_habit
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
        phase, legal = position.view.phase, position.view.legal
        if phase == "play":
            habits = self.follow if position.view.trick else self.lead
            return first_habit(habits, position, spell=_spell, legal=(*legal, *position.handfuls))
        spell = partial(_spell, verb=f"{phase} ")
        return first_habit(getattr(self, phase), position, spell=spell, legal=legal)


def _spell(choice: int | str, verb: str = "") -> str:
    return choice if isinstance(choice, str) else verb + PACK.names[choice]

"""The work behind one move: all that the clock decided, so that the move can be made again.

A bot meets the clock only through its ask's `budget_ms` and through `Budget`, so neither recording
nor repeating needs its help. As text, `3.3:40d77e12!` is work of three kinds, each optional:

    3.3:     The budget in ms, if it wasn't the bot's usual one.
    40d77e   Each stage's samples, and a letter for its largest batch: a is 1, b is 2, c is 4…
    12!      Which look at the clock, by `Budget.spent`, found the time up.

The batches are kept as well as the samples because their sizes decide how totals are rounded.
"""

import re
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from string import ascii_lowercase

import msgspec

from emptyseat.bots.bot import MAX_BUDGET_MS, Ask, Bot, Decision
from emptyseat.errors import BadInput, quoted
from emptyseat.games.game import View

_TEXT = re.compile(r"(?:(\d{1,5}(?:\.\d)?):)?((?:\d{1,9}[a-z])*)((?:\d{1,9}!)*)", re.ASCII)
_LEAST_BUDGET_MS = 0.1


def next_batch(done: int, largest: int, samples: int) -> int:
    """The size of a stage's next batch, or 0 at its end.

    Sizes are powers of two. They double up to `largest`, which keeps one quick sample from buying
    a long batch of slow ones, and shrink to end on `samples`. So those two numbers give them all.
    """
    return 1 << min(done or 1, largest, samples - done).bit_length() >> 1


@dataclass(slots=True)
class _Stage:
    samples: int = 0
    largest: int = 1


class Work:
    """Passes the clock's decisions on to a `Budget`, and notes them."""

    def __init__(self) -> None:
        self._stages: list[_Stage] = []
        self._stops: list[int] = []
        self._looks = 0

    def is_spent(self, by_the_clock: bool) -> bool:
        self._looks += 1
        if by_the_clock:
            self._stops.append(self._looks)
        return by_the_clock

    def batches(self, by_the_clock: Iterator[int], at_least: int) -> Iterator[int]:
        self._stages.append(stage := _Stage())
        for size in by_the_clock:
            stage.samples += size
            stage.largest = max(stage.largest, size)
            yield size

    def text(self) -> str:
        while self._stages and not self._stages[-1].samples:
            self._stages.pop()
        if not (self._stages or self._stops):
            return ""
        stages = (f"{s.samples}{ascii_lowercase[s.largest.bit_length() - 1]}" for s in self._stages)
        return "".join([*stages, *(f"{look}!" for look in self._stops)])


class RepeatedWork(Work):
    """Gives a `Budget` the decisions in a text, whatever the clock says. Raises BadInput.

    The text may ask for any amount of work, so `check_time` is called between batches, to raise.
    """

    def __init__(self, text: str, check_time: Callable[[], None]) -> None:
        super().__init__()
        parts = _TEXT.fullmatch(text)
        if parts is None or not 0 < float(parts[1] or 1) <= MAX_BUDGET_MS:
            raise BadInput(f"{quoted(text)} is not the work of a move")
        self.budget_ms = float(parts[1]) if parts[1] else None
        self.consulted = False
        """Whether the bot has asked it anything. One that hasn't may have a clock of its own."""
        self._check_time = check_time
        self._stops = [int(look) for look in parts[3].split("!")[:-1]]
        self._stages = [
            _Stage(int(samples), 1 << ascii_lowercase.index(letter))
            for samples, letter in re.findall(r"(\d+)(.)", parts[2])
        ]

    def is_spent(self, by_the_clock: bool) -> bool:
        self.consulted = True
        self._check_time()
        self._looks += 1
        return self._looks in self._stops

    def batches(self, by_the_clock: Iterator[int], at_least: int) -> Iterator[int]:
        self.consulted = True
        stage, done = self._stages.pop(0) if self._stages else _Stage(), 0
        while size := next_batch(done, stage.largest, max(stage.samples, at_least)):
            self._check_time()
            done += size
            yield size


current_work: ContextVar[Work | None] = ContextVar("current_work", default=None)


def choose_and_record(bot: Bot, view: View, ask: Ask) -> tuple[Decision, str]:
    """A bot's decision, and the text of its work. That is empty if the clock decided nothing."""
    work, budget = Work(), ""
    if ask.budget_ms is not None and ask.budget_ms != bot.budget_ms:
        budget_ms = max(round(ask.budget_ms, 1), _LEAST_BUDGET_MS)
        ask, budget = msgspec.structs.replace(ask, budget_ms=budget_ms), f"{budget_ms:g}:"
    return _choose(bot, view, ask, work), budget + work.text()


def choose_again(bot: Bot, view: View, ask: Ask, work: RepeatedWork) -> Decision:
    """The decision that `choose_and_record` gave with that work. The ask needs no budget."""
    budget_ms = float(work.budget_ms or bot.budget_ms) if bot.budget_ms else None
    return _choose(bot, view, msgspec.structs.replace(ask, budget_ms=budget_ms), work)


def _choose(bot: Bot, view: View, ask: Ask, work: Work) -> Decision:
    token = current_work.set(work)
    try:
        return bot.choose(view, ask)
    finally:
        current_work.reset(token)

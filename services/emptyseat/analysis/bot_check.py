"""Makes each of a record's bot moves again, from that seat's view alone.

Moves by another version of a level are made again too, since most changes alter no move. They
count only if all of that version's come out the same: leaving out just those that don't would
pass a bot that cheats.
"""

import math
import time
from bisect import bisect_right
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

import msgspec

from emptyseat.analysis.choices import Choice, choices
from emptyseat.api.bots import seat_entropy
from emptyseat.bots import Ask, Bot, bots_of
from emptyseat.bots.registry import is_plugged_in, split_name
from emptyseat.bots.version import version_of
from emptyseat.bots.work import RepeatedWork, choose_again
from emptyseat.errors import BadInput, quoted
from emptyseat.games import Record, replay
from emptyseat.games.bot_log import OUTSIDE, RecordedBots, Stint
from emptyseat.games.replay import BadMove, seats_of

USUAL_CPU_SECONDS = 120
"""Several times what a long match between our slowest bots takes."""

Finding = Literal[
    "same",
    "differs",
    "fallback",
    "outside_bot",
    "other_version",
    "not_installed",
    "own_clock",
    "out_of_time",
]
UNCHECKED: dict[Finding, str] = {
    "fallback": "played by default, because no bot answered",
    "outside_bot": "made by a bot that isn't ours",
    "other_version": "made by another version of the bots, which this one can't repeat",
    "not_installed": "made by a plug-in's bot that isn't installed here",
    "own_clock": "made by a plug-in's bot that keeps its own time, and so can't be repeated",
    "out_of_time": "not reached within the limit of CPU time",
}
"""Why a move can go unchecked."""


@dataclass
class BotCheck:
    by_seat: defaultdict[int, Counter[Finding]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    """How the check of each move ended, for the seats at which a bot had a choice."""
    mismatches: list[str] = field(default_factory=list)
    """Each reason not to call the bots fair, as a sentence."""
    releases: set[str] = field(default_factory=set)
    """Those that could check the moves which this one can't. One without a name is empty."""

    @property
    def checked(self) -> int:
        """The moves that were made again, whether or not they came out the same."""
        return self._count("same") + self._count("differs")

    @property
    def unchecked(self) -> dict[Finding, int]:
        return {cause: count for cause in UNCHECKED if (count := self._count(cause))}

    def _count(self, outcome: Finding) -> int:
        return sum(outcomes[outcome] for outcomes in self.by_seat.values())


def check_bots(record: Record, cpu_seconds: float = USUAL_CPU_SECONDS) -> BotCheck:
    """Checks the bots' moves up to any illegal one. Raises BadInput if the record is malformed.

    A record can ask for any amount of work. None is begun after `cpu_seconds`, and since no batch
    is larger than those before it together, the whole takes about twice that at most.
    """
    if record.bots is None:
        return BotCheck(mismatches=["the record has no `bots`: export it with --bots"])
    _check_form(record, record.bots)
    checker = _Checker(record, record.bots, cpu_seconds)
    found = checker.found
    with suppress(BadMove):  # The check of the play reports that.
        for choice in choices(record):
            if outcome := checker.check(choice):
                found.by_seat[choice.seat][outcome] += 1
    checker.count_other_versions()
    if "out_of_time" in found.unchecked:
        limit = f"the limit of {cpu_seconds:g} CPU seconds"
        found.mismatches.append(f"the bots' work is over {limit}, which --cpu-seconds raises")
    elif found.unchecked and not found.checked:
        found.mismatches.append("bots moved, and none of their moves could be checked")
    return found


def _check_form(record: Record, bots: RecordedBots) -> None:
    if len(bots.seats) != (seats := seats_of(record)):
        raise BadInput(f"bots.seats: {len(bots.seats)} items for {seats} seats")
    if not all(0 <= seat < seats and bots.seats[seat] for seat in bots.dropped_in):
        raise BadInput("bots.dropped_in: it names a seat that had no bot")
    for level, stints in bots.stints.items():
        if any(earlier.turn >= later.turn for earlier, later in pairwise(stints)):
            raise BadInput(f"bots.stints: those of {quoted(level)} are not in the order of play")


class _OutOfTime(Exception):
    pass


@dataclass
class _OtherVersion:
    """The moves of one version of a level, which isn't the one that is installed."""

    seats: list[int] = field(default_factory=list)
    releases: set[str] = field(default_factory=set)
    plays_alike: bool = True


class _Checker:
    def __init__(self, record: Record, bots: RecordedBots, cpu_seconds: float) -> None:
        self.found = BotCheck()
        self._record = record
        self._bots = bots
        self._fallbacks = set(bots.fallbacks)
        self._installed = bots_of(record.game)
        self._versions = {level: version_of(bot) for level, bot in self._installed.items()}
        stints = [(level, stint) for level, each in bots.stints.items() for stint in each]
        self._logged = {*bots.work, *bots.fallbacks, *(stint.turn for _, stint in stints)}
        ours = (stint.turn for level, stint in stints if stint.version == self._versions.get(level))
        self._ours_from = min(ours, default=math.inf)
        self._others: dict[tuple[str, str], _OtherVersion] = defaultdict(_OtherVersion)
        self._stop_at = time.process_time() + cpu_seconds

    def check(self, choice: Choice) -> Finding | None:
        """None if the move was a person's own, or is left to `count_other_versions`."""
        own_bot = self._bots.bot_at(choice.seat, choice.turn)
        if own_bot is None and not choice.forced:
            if choice.turn in self._logged:
                self._object_to(choice, "`bots` has it both as a person's move and as a bot's")
            return None
        name = own_bot or self._bots.stand_in
        if name is None or (choice.forced and (own_bot or choice.turn in self._fallbacks)):
            return self._check_fallback(choice)
        level, character = split_name(name)
        stint = self._stint_at(level, choice.turn)
        if stint.version == OUTSIDE:
            return "outside_bot"
        if not stint.version or level not in self._installed:
            self.found.releases.add(stint.release)
            return "not_installed" if stint.version else "other_version"
        ask = Ask(
            entropy=seat_entropy(int(self._bots.entropy, 16), choice.seat, choice.rounds),
            turn=choice.turn,
            character=character,
            form=stint.form,
            humanlike=stint.humanlike,
        )
        try:
            if stint.version == self._versions[level]:
                return self._check_move(self._installed[level], choice, ask)
            self._try_other_version(self._installed[level], stint, choice, ask)
        except _OutOfTime:
            return "out_of_time"
        return None

    def count_other_versions(self) -> None:
        for other in self._others.values():
            for seat in other.seats:
                self.found.by_seat[seat]["same" if other.plays_alike else "other_version"] += 1
            if not other.plays_alike:
                self.found.releases |= other.releases

    def _check_fallback(self, choice: Choice) -> Finding:
        """It must be the default move, or calling a move a fallback would excuse any.

        Before this version's first move, the default may have been another.
        """
        assert choice.default is not None
        if self._is_the_move(choice.default, choice):
            return "fallback"
        if choice.turn < self._ours_from:
            return "other_version"
        self._object_to(choice, f"a fallback, but the default move is {quoted(choice.default)}")
        return "differs"

    def _stint_at(self, level: str, turn: int) -> Stint:
        """One with no version, if the move is from before a coordinator kept any."""
        stints = self._bots.stints.get(level, [])
        begun = bisect_right(stints, turn, key=lambda stint: stint.turn)
        return stints[begun - 1] if begun else Stint()

    def _try_other_version(self, bot: Bot, stint: Stint, choice: Choice, ask: Ask) -> None:
        other = self._others[bot.level, stint.version]
        if other.plays_alike:
            try:
                work = self._work_for(bot, choice, ask)
            except BadInput:  # That version may have had other characters, or other work.
                other.plays_alike = False
            else:
                move = choose_again(bot, choice.view, ask, work).move
                other.plays_alike = self._is_the_move(move, choice)
        other.seats.append(choice.seat)
        other.releases.add(stint.release)

    def _work_for(self, bot: Bot, choice: Choice, ask: Ask) -> RepeatedWork:
        """The move's recorded work. Raises BadInput if the bot can't be asked as it was."""
        try:
            bot.check_character(ask.character)
        except BadInput as error:
            own_bot = self._bots.bot_at(choice.seat, choice.turn)
            key = f"seats[{choice.seat}]" if own_bot else "stand_in"
            raise BadInput(f"bots.{key}: {error}") from None
        try:
            work = RepeatedWork(self._bots.work.get(choice.turn, ""), self._check_time)
        except BadInput as error:
            raise BadInput(f"bots.work[{choice.turn}]: {error}") from None
        self._check_time()
        return work

    def _check_move(self, bot: Bot, choice: Choice, ask: Ask) -> Finding:
        work = self._work_for(bot, choice, ask)
        move = choose_again(bot, choice.view, ask, work).move
        if self._is_the_move(move, choice):
            return "same"
        if bot.budget_ms and not work.consulted and is_plugged_in(bot):
            return "own_clock"
        instead = f"from the view of seat {choice.seat}, {bot.level} plays {quoted(move)}"
        self._object_to(choice, instead)
        return "differs"

    def _object_to(self, choice: Choice, why: str) -> None:
        self.found.mismatches.append(f"moves[{choice.turn}] ({quoted(choice.played)}): {why}")

    def _is_the_move(self, move: str, choice: Choice) -> bool:
        if move == choice.played or move in choice.view.legal:
            return move == choice.played
        # A bot may spell a move loosely, and only the referee knows its standard spelling.
        moves = [*self._record.moves[: choice.turn], move]
        with suppress(BadMove):
            match = replay(msgspec.structs.replace(self._record, moves=moves, forced=[]))
            return match.moves[-1] == choice.played
        return False

    def _check_time(self) -> None:
        if time.process_time() > self._stop_at:
            raise _OutOfTime

"""What a run came to: how the new levels do, and how they play."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from time import monotonic

import msgspec

from emptyseat.bots.bot import Ask, Decision
from emptyseat.bots.learned.deck import Deck
from emptyseat.bots.learned.levels import MASTER, RUNGS
from emptyseat.bots.learned.mind import Mind
from emptyseat.bots.learned.play import at_level, looks_best
from emptyseat.bots.rated import RATED
from emptyseat.bots.registry import untrained_bots
from emptyseat.errors import Unavailable
from emptyseat.games.game import View
from emptyseat.training.contest import Choose, Contest, Lead
from emptyseat.training.ladder import trial_rounds

_LEAST_SECONDS = 2
_MOST_KINDS = 30
_MOST_ROUNDS_OF_KINDS = 500


class Meeting(msgspec.Struct, frozen=True):
    level: str
    against: str
    own: bool
    """Whether `level` is a bot that the game has without these weights."""
    lead: Lead | None
    """None if it is too slow to try, or can't play."""


class MoveKind(msgspec.Struct, frozen=True):
    kind: str
    """Such as `bid NUMBER`."""
    offered: int
    chosen: int


class Report(msgspec.Struct, frozen=True, kw_only=True):
    rounds: int
    cpu_seconds: float
    file: str
    levels: list[str]
    master_searches: bool
    contests: list[Meeting]
    moves: list[MoveKind]
    unused_fields: dict[str, str]
    """Why each of some fields of the view couldn't be used."""


def meetings(mind: Mind, contest: Contest, seconds: float) -> Iterator[Meeting]:
    """Each level among the one below, and each of the game's own bots among masters.

    Together they take about `seconds`, since a bot that searches may be very slow.
    """
    levels = {level: partial(at_level, mind, level) for level in RUNGS.values()}
    own = {name: bot for name, bot in untrained_bots(mind.game).items() if name != RATED}
    meet = partial(_lead, contest, mind.weights.rounds, seconds / (len(levels) + len(own)))
    for below, level in pairwise(levels):
        yield Meeting(level, below, own=False, lead=meet(levels[level], levels[below]))
    for name, bot in own.items():
        yield Meeting(name, MASTER, own=True, lead=meet(bot.choose, levels[MASTER]))


def _lead(
    contest: Contest, rounds_trained: int, seconds: float, one: Choose, others: Choose
) -> Lead | None:
    start = monotonic()

    def in_time(view: View, ask: Ask) -> Decision:
        if monotonic() > start + max(seconds, _LEAST_SECONDS):
            raise TimeoutError
        return one(view, ask)

    try:
        few = contest.lead(in_time, others, rounds=1)
    except (TimeoutError, Unavailable):
        return None
    rounds = min(trial_rounds(rounds_trained), int(few.rounds * seconds / (monotonic() - start)))
    return contest.lead(one, others, rounds, seed=1) if rounds > 2 * few.rounds else few


def move_kinds(mind: Mind, contest: Contest) -> list[MoveKind]:
    """How often the policy makes each kind of move when it could, among its equals."""
    deck, offered, chosen = Deck(mind.game.deck), Counter[str](), Counter[str]()

    def choose(view: View, ask: Ask) -> Decision:
        decision = looks_best(mind, view, ask)
        offered.update(dict.fromkeys((deck.parse(move).pattern for move in view.legal), 1))
        chosen[deck.parse(decision.move).pattern] += 1
        return decision

    for deal in range(min(trial_rounds(mind.weights.rounds), _MOST_ROUNDS_OF_KINDS)):
        contest.round(choose, choose, deal, seat=0)
    signs = str.maketrans({"@": "CARD", "#": "NUMBER", "$": "SUIT"})
    common = offered.most_common(_MOST_KINDS)
    return [MoveKind(kind.translate(signs), times, chosen[kind]) for kind, times in common]

"""What a run came to: how the new levels do, and how they play."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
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

_MOST_KINDS = 30
_MOST_ROUNDS_OF_KINDS = 500


class Meeting(msgspec.Struct, frozen=True):
    level: str
    against: str
    own: bool
    """Whether `against` is a bot that the game has without these weights."""
    lead: Lead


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
    """Each level against the one below, and master against the game's own bots.

    Each takes about `seconds` at most, since a bot that searches may be very slow.
    """
    levels: dict[str, Choose] = {level: partial(at_level, mind, level) for level in RUNGS.values()}
    pairs = [(level, below, False, levels[below]) for below, level in pairwise(levels)]
    own = untrained_bots(mind.game.name)
    pairs += [(MASTER, name, True, bot.choose) for name, bot in own.items() if name != RATED]
    for level, against, is_own, theirs in pairs:
        with suppress(Unavailable):  # One of the game's own may have lost a file.
            start = monotonic()
            lead = contest.lead(levels[level], theirs, rounds=1)
            affordable = int(lead.rounds * seconds / (monotonic() - start))
            if (rounds := min(trial_rounds(mind.weights.rounds), affordable)) > lead.rounds:
                lead = contest.lead(levels[level], theirs, rounds, seed=1)
            yield Meeting(level, against, is_own, lead)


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

"""Seeded carrom boards between bots, as a source of positions and strokes."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

from emptyseat.bots import Ask, Decision, find_bot
from emptyseat.builtin.carrom import GAME
from emptyseat.builtin.carrom.board import Board
from emptyseat.builtin.carrom.physics.measures import Physics
from emptyseat.builtin.carrom.physics.simulator import Motion
from emptyseat.builtin.carrom.stroke import Stroke, nearest_free_spot, read_stroke
from emptyseat.builtin.carrom.view import CarromView
from emptyseat.testing.playthrough import new_match, shuffler_for

MID_GAME = 4
"""After this many strokes, a board is in mid-game."""


class Played(NamedTuple):
    view: CarromView
    decision: Decision
    after: CarromView


class Sample(NamedTuple):
    """A stroke on a board, both in the shooter's frame."""

    physics: Physics
    board: Board
    striker: Motion


def play_board(
    names: Sequence[str], seed: int, options: Mapping[str, Any] | None = None
) -> Iterator[Played]:
    """Each stroke of a match between these bots, one a seat."""
    match, shuffler = new_match(GAME, len(names), options or {}), shuffler_for(seed, len(names))
    match.settle(shuffler)
    while (seat := match.state.to_move) is not None:
        bot, character = find_bot("carrom", names[seat])
        view = match.state.view(seat)
        decision = bot.choose(view, Ask(entropy=seed, turn=len(match.moves), character=character))
        match.play(decision.move)
        match.settle(shuffler)
        yield Played(view, decision, match.state.view(seat))


def strokes_of(level: str, options: Mapping[str, Any] | None = None) -> Iterator[Played]:
    """Without end: board after board of a level against itself."""
    for seed in count():
        yield from play_board([level, level], seed, options)


def played_strokes(
    since: int = MID_GAME, physics: Mapping[str, float] | None = None
) -> Iterator[Sample]:
    """Without end: medium's strokes, from so many into each of its boards against itself."""
    for view, decision, _ in strokes_of("medium", {"physics": physics or {}}):
        constants, board = view.options.physics, view.board.seen_by(view.seat, view.seats)
        if board.strokes >= since:
            yield Sample(constants, board, read_stroke(decision.move).motion(constants))


def wild_strokes(
    since: int = MID_GAME, physics: Mapping[str, float] | None = None
) -> Iterator[Sample]:
    """On the same boards, strokes at about any coin, from a quarter of full power up."""
    chance = random.Random(0)
    for constants, board, _ in played_strokes(since, physics):
        yield Sample(constants, board, _wild_stroke(constants, board, chance).motion(constants))


def all_sorts(count: int, physics: Mapping[str, float] | None = None) -> list[Sample]:
    """Half played and half wild, with the breaks."""
    sources = played_strokes(0, physics), wild_strokes(0, physics)
    return [sample for source in sources for sample in islice(source, count // 2)]


def _wild_stroke(physics: Physics, board: Board, chance: random.Random) -> Stroke:
    reach, (x, y) = physics.baseline_reach, chance.choice(board.discs())
    spot = nearest_free_spot(chance.uniform(-reach, reach), physics, board.discs())
    assert spot is not None
    target = x + chance.uniform(-3, 3), y + chance.uniform(-3, 3)
    return Stroke.towards(physics, spot, target, chance.uniform(0.25, 1) * physics.full_power)

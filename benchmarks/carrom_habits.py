"""How carrom's bots really play, measured from their moves."""

from collections.abc import Iterable
from itertools import islice
from statistics import fmean, pstdev
from typing import NamedTuple

from benchmarks.carrom_play import Played, play_board
from emptyseat.bots import Decision
from emptyseat.builtin.carrom.board import side_of
from emptyseat.builtin.carrom.bots.hand import Spread
from emptyseat.builtin.carrom.bots.shot import NEAR_A_POCKET
from emptyseat.builtin.carrom.bots.value import LEAVE_DISTANCE
from emptyseat.builtin.carrom.physics.measures import Physics
from emptyseat.builtin.carrom.physics.simulator import Simulator
from emptyseat.builtin.carrom.stroke import read_stroke
from emptyseat.builtin.carrom.view import CarromView

_NEVER_CLIPPED = 0.65
"""Under this share of full power, even easy's error seldom runs into the limit."""


class Habits(NamedTuple):
    power: float
    """The mean, in per cent of full power."""
    cut: float
    """The mean over its pots, in degrees."""
    fouls: float
    """In 100 strokes."""
    gifts: float
    """In 100 strokes, the other side's coins that it moves beside a pocket, less those away."""


def shows_the_whole_error(decision: Decision) -> bool:
    """A pot far from the pocket, and soft enough that full power doesn't cut its error off."""
    physics, meant = Physics(), decision.candidates[0]
    coin = (meant.detail or {}).get("coin")
    soft = read_stroke(meant.move).speed < _NEVER_CLIPPED * physics.full_power
    return soft and coin is not None and physics.pocket_distance(coin) >= NEAR_A_POCKET


def errors(decisions: Iterable[Decision], count: int) -> Spread:
    """How far the moves are from the shots that were chosen, as standard deviations."""
    aims, powers = [], []
    for decision in islice(filter(shows_the_whole_error, decisions), count):
        meant, played = read_stroke(decision.candidates[0].move), read_stroke(decision.move)
        aims.append((played.degrees - meant.degrees + 180) % 360 - 180)
        powers.append(played.speed / meant.speed - 1)
    return Spread(pstdev(aims, 0), pstdev(powers, 0))


def habits(level: str, character: str, boards: int) -> Habits:
    """Against Arjun at the same level, with the break alternating."""
    powers, cuts, fouls, gifts = [], [], [], []
    for seed in range(boards):
        names, seat = [level, level], seed % 2
        names[seat] = f"{level}:{character}"
        for played in (each for each in play_board(names, seed) if each.view.seat == seat):
            powers.append(read_stroke(played.decision.move).speed / Physics().full_power)
            if (cut := (played.decision.candidates[0].detail or {}).get("cut")) is not None:
                cuts.append(cut)
            fouls.append(_fouled(played))
            gifts.append(_gifts(played.after) - _gifts(played.view))
    return Habits(100 * fmean(powers), fmean(cuts), 100 * fmean(fouls), 100 * fmean(gifts))


def _fouled(played: Played) -> bool:
    view, physics = played.view, played.view.options.physics
    simulator = Simulator(physics, view.board.seen_by(view.seat, view.seats))
    return simulator.play(read_stroke(played.decision.move).motion(physics)).drops.striker


def _gifts(view: CarromView) -> int:
    theirs = view.board.coins_of(1 - side_of(view.seat))
    return sum(view.options.physics.pocket_distance(coin) < LEAVE_DISTANCE for coin in theirs)

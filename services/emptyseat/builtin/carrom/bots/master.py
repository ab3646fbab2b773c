"""Master: expert's hand, and a head that replays each shot under that hand's errors."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from emptyseat.bots import Ask, Decision
from emptyseat.bots.search import WALL_CLOCK, Budget, Clock, search
from emptyseat.builtin.carrom.board import Board, quarter_turns
from emptyseat.builtin.carrom.bots import candidates, hand
from emptyseat.builtin.carrom.bots.choice import pot_chance
from emptyseat.builtin.carrom.bots.players import LEVELS, Character, character_named
from emptyseat.builtin.carrom.bots.shot import Kind, Shot
from emptyseat.builtin.carrom.bots.turn import Turn
from emptyseat.builtin.carrom.bots.value import value
from emptyseat.builtin.carrom.stroke import Stroke, read_stroke
from emptyseat.builtin.carrom.view import CarromView

BUDGET_MS = 50
_REPORTED = 64
"""How many of its candidates it lists."""
_LEVEL = LEVELS["expert"]
_REASONS: dict[Kind, str] = {
    "pot": "best_pot",
    "bank": "bank_shot",
    "rebound": "rebound_shot",
    "scatter": "scatter",
    "break": "break_the_tower",
}


@dataclass(frozen=True, slots=True)
class _Tuning:
    """Set by judgement, and checked against expert. Values are on the scale of `value`."""

    shots_a_ms: float = 2.5
    fewest_shots: int = 4
    most_shots: int = 1024
    fixed_replays: int = 7
    """Of each shot on average, when there is no clock. About half the usual budget's work."""
    paces: tuple[float, ...] = (1.15, 1.7, 2.6)
    """Times the least speed that pots. The firmer ones move other coins into play."""
    scatter_share: float = 0.2
    scatter_spots: int = 9
    scatter_powers: tuple[float, float] = (0.5, 1.0)
    break_powers: tuple[float, ...] = (1.0, 0.85)
    cost_of_a_break: float = 4
    """In ordinary shots, as all 19 pieces move."""
    board: float = 20.0
    """A win or a loss. Any more, and one lucky replay would outweigh all the others."""
    turn: float = 1.0
    """For the next shooter, whatever the board."""
    next_pot: float = 1.5
    """For the next shooter, times the chance of its easiest pot."""
    open_coin: float = 0.4
    """For the next shooter, times the chance of each of its coins."""


TUNING = _Tuning()


def master(view: CarromView, ask: Ask, clock: Clock = WALL_CLOCK) -> Decision:
    budget = Budget(ask.budget_ms, TUNING.fixed_replays, clock)
    turn, character = Turn(view, ask.fresh_entropy()), character_named(ask.character)
    count = round(TUNING.shots_a_ms * (BUDGET_MS if ask.budget_ms is None else ask.budget_ms))
    shots = _shots(turn, character, min(max(count, TUNING.fewest_shots), TUNING.most_shots))
    ranked = search(shots, _Replays(turn, character).totals, budget, halving=True)
    chosen = ranked[0].candidate
    return Decision(
        hand.play(chosen, _LEVEL, ask, turn.physics),
        _REASONS[chosen.kind],
        tuple(estimate.candidate.candidate(estimate.mean) for estimate in ranked[:_REPORTED]),
    )


def weigh_strokes(view: CarromView, ask: Ask, moves: Sequence[str]) -> list[float]:
    """What each stroke does and leaves, if it is struck exactly as written."""
    replays = _Replays(Turn(view, ask.fresh_entropy()), character_named(ask.character))
    return [replays.worth(read_stroke(move)) for move in moves]


def _shots(turn: Turn, character: Character, count: int) -> list[Shot]:
    if turn.board.tower:
        breaks = (candidates.tower_breaks(turn, power) for power in TUNING.break_powers)
        return list(islice(chain(*breaks), math.ceil(count / TUNING.cost_of_a_break)))
    pots = islice(_pots(turn, character), math.ceil(count * (1 - TUNING.scatter_share)))
    return list(islice(chain(pots, _scatters(turn, character)), count))


def _pots(turn: Turn, character: Character) -> Iterator[Shot]:
    kinds: tuple[Kind, ...] = ("pot", "bank", "rebound")
    lines = [shot for kind in kinds for shot in candidates.softest_pots(turn, character, kind)]
    for shot in _easy_and_varied(lines):
        speeds = (shot.speed * pace * character.speed for pace in TUNING.paces)
        for speed in sorted({min(speed, turn.physics.full_power) for speed in speeds}):
            yield shot._replace(speed=speed)


def _easy_and_varied(shots: list[Shot]) -> list[Shot]:
    """The likeliest first, but the nth way to send a coin on the same run counts an nth as much."""
    ways: Counter[object] = Counter()
    promise = {}
    for shot in sorted(shots, key=lambda shot: -shot.leeway):
        run = shot.coin, shot.kind, shot.run
        ways[run] += 1
        promise[shot] = pot_chance(shot.leeway, _LEVEL.aim_error) / ways[run]
    return sorted(promise, key=promise.__getitem__, reverse=True)


def _scatters(turn: Turn, character: Character) -> Iterator[Shot]:
    """Without end: hard strokes at or about one of its coins."""
    physics, chance = turn.physics, turn.chance
    spots = candidates.free_spots(turn, TUNING.scatter_spots)
    coins = turn.targets(turn.board, turn.side)
    contact = physics.coin_radius + physics.striker_radius
    while True:
        x, y = chance.choice(coins)
        target = x + chance.uniform(-contact, contact), y + chance.uniform(-contact, contact)
        power = min(chance.uniform(*TUNING.scatter_powers) * character.speed, 1)
        spot = chance.choice(spots)
        yield candidates.aimed_at(turn, "scatter", spot, target, power * physics.full_power)


class _Replays:
    """Plays shots with the same run of slips, and values what each leaves for the next stroke."""

    def __init__(self, turn: Turn, character: Character) -> None:
        self._turn = turn
        self._character = character
        self._aimer = candidates.aimer_for(turn, character)
        self._slips = [(0.0, 0.0)]

    def totals(self, shots: list[Shot], first: int, count: int) -> list[float]:
        turn = self._turn
        while len(self._slips) < first + count:
            # Opposite slips in pairs, so that a few replays don't all lean one way.
            aim, power = turn.chance.gauss(), turn.chance.gauss()
            self._slips += [(aim, power), (-aim, -power)]
        return [self._total(shot, self._slips[first : first + count]) for shot in shots]

    def _total(self, shot: Shot, slips: list[tuple[float, float]]) -> float:
        turn, spread = self._turn, hand.Hand(_LEVEL).spread(shot)
        strokes = (hand.shaken(shot, spread, slip, turn.physics) for slip in slips)
        return sum(map(self.worth, strokes))

    def worth(self, stroke: Stroke) -> float:
        turn = self._turn
        trial = turn.try_stroke(stroke.motion(turn.physics))
        worth = max(-TUNING.board, min(value(turn, trial, self._character), TUNING.board))
        if trial.verdict.result:
            return worth
        if trial.verdict.keeps_turn:
            return worth + self._prospects(trial.board, turn.side, 0)
        next_seat = quarter_turns(1, turn.view.seats)
        return worth - self._prospects(trial.board, 1 - turn.side, next_seat)

    def _prospects(self, board: Board, side: int, turns: int) -> float:
        """What the next stroke promises the side that has it."""
        self._aimer.lay(self._turn.targets(board, side), board.discs(), turns)
        leeways = self._aimer.best_leeways()
        chances = [pot_chance(math.degrees(leeway), _LEVEL.aim_error) for leeway in leeways]
        easiest = max(chances, default=0)
        return TUNING.turn + TUNING.next_pot * easiest + TUNING.open_coin * sum(chances)

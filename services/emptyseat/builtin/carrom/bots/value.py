"""Stage three: what the referee's verdict on a stroke is worth."""

from dataclasses import dataclass

from emptyseat.builtin.carrom.board import Piece
from emptyseat.builtin.carrom.bots.players import Character
from emptyseat.builtin.carrom.bots.turn import Trial, Turn
from emptyseat.builtin.carrom.tal_gach import WORTH

WIN = 1e6
"""As good as infinite, but JSON can carry it, and the surer of two wins still comes first."""
LEAVE_DISTANCE = 9.0
"""In cm. A coin that stops this near a pocket is left for whoever shoots next."""
_TAME = 0.5
"""Up to this share of full power, a miss disturbs little."""


@dataclass(frozen=True, slots=True)
class _Weights:
    """In classic coins, or Tal Gach's blacks. Set by judgement, from the games' scoring."""

    queen_down: float = 1.5
    queen_covered: float = 3.0
    queen_returned: float = 1.5
    foul: float = 1.0
    combo: float = 0.5
    leave: float = 0.25
    astray: float = 0.55
    """For a miss, times its share of full power above `_TAME`. It is just enough to make
    Vikram pass over a hard scatter that was lucky in its test, which Arjun would play."""


WEIGHTS = _Weights()


def value(turn: Turn, trial: Trial, character: Character) -> float:
    if result := trial.verdict.result:
        return 0.0 if result.winner is None else WIN if result.winner == turn.side else -WIN
    return (
        _points(turn, trial)
        + _queen(trial)
        - WEIGHTS.foul * character.foul_weight * trial.drops.striker
        + WEIGHTS.combo * character.combo_weight * _is_combo(turn, trial)
        + WEIGHTS.leave * character.leave_weight * _leave(turn, trial)
    )


def value_of_a_miss(turn: Turn, trial: Trial, speed: float, character: Character) -> float:
    """A hard stroke that goes astray risks fouls and leaves that its test didn't show."""
    wildness = max(speed / turn.physics.full_power - _TAME, 0)
    risk = WEIGHTS.astray * wildness * (character.foul_weight + character.leave_weight)
    return value(turn, turn.as_a_miss(trial), character) - risk


def _worth(turn: Turn, colour: Piece) -> float:
    if turn.view.options.is_tal_gach:
        return WORTH[colour] / WORTH["black"]
    return 1 if colour == turn.board.colour_of(turn.side) else -1


def _points(turn: Turn, trial: Trial) -> float:
    """Its own points less theirs. A due that is owed is a coin lost, and one paid off is won."""
    _, drops, verdict = trial
    white = drops.white - verdict.returned.count("white")
    black = drops.black - verdict.returned.count("black")
    owed = verdict.dues[turn.side] - turn.board.dues[turn.side]
    return white * _worth(turn, "white") + black * _worth(turn, "black") - owed


def _queen(trial: Trial) -> float:
    match trial.verdict.queen:
        case "awaits" if trial.drops.queen:
            return WEIGHTS.queen_down
        case "covered":
            return WEIGHTS.queen_covered
        case "returns":
            return -WEIGHTS.queen_returned
    return 0.0


def _is_combo(turn: Turn, trial: Trial) -> bool:
    drops = trial.drops
    own = drops.white * (_worth(turn, "white") > 0) + drops.black * (_worth(turn, "black") > 0)
    return own + drops.queen >= 2 and not drops.striker


def _leave(turn: Turn, trial: Trial) -> int:
    """The next shooter's coins beside a pocket: for us if we are next, and else against."""
    again = trial.verdict.keeps_turn
    coins = turn.targets(trial.board, turn.side if again else 1 - turn.side)
    near = sum(turn.physics.pocket_distance(coin) < LEAVE_DISTANCE for coin in coins)
    return near if again else -near

"""Stage three: what the referee's verdict on a stroke is worth."""

from dataclasses import dataclass

from emptyseat.bots.carrom.players import Character
from emptyseat.bots.carrom.turn import Trial, Turn
from emptyseat.games.carrom.board import Piece
from emptyseat.games.carrom.tal_gach import WORTH

WIN = 1e6
"""As good as infinite, but JSON can carry it, and the surer of two wins still comes first."""
_LEAVE_DISTANCE = 9.0


@dataclass(frozen=True, slots=True)
class _Weights:
    """In classic coins, or Tal Gach's blacks. Set from the games' scoring, and not tuned."""

    queen_down: float = 1.5
    queen_covered: float = 3.0
    queen_returned: float = 1.5
    foul: float = 1.0
    combo: float = 0.5
    leave: float = 0.25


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


def left_by_pockets(turn: Turn, trial: Trial, side: int) -> int:
    """How many of the coins that a side plays for stop beside a pocket."""
    coins = turn.targets(trial.board, side)
    return sum(turn.physics.pocket_distance(coin) < _LEAVE_DISTANCE for coin in coins)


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
    if trial.verdict.keeps_turn:
        return left_by_pockets(turn, trial, turn.side)
    return -left_by_pockets(turn, trial, 1 - turn.side)

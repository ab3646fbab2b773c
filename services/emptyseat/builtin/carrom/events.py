"""What happens at a carrom table: in words, and as paths that a client can animate."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypedDict

from emptyseat.builtin.carrom.board import Board
from emptyseat.builtin.carrom.physics.measures import Physics, Point, length
from emptyseat.builtin.carrom.physics.simulator import Drops, Motion, Simulator
from emptyseat.builtin.carrom.physics.table_kernel import Waypoint
from emptyseat.builtin.carrom.stroke import TYPED_FULL_POWER, Stroke
from emptyseat.builtin.carrom.verdict import Result, Verdict
from emptyseat.games import Event

_DECIMALS = 4
_TIME_DECIMALS = 6
_QUEEN_WORDS = {
    "awaits": "The queen awaits cover by seat {seat}.",
    "covered": "Seat {seat} covers the queen.",
    "returns": "The queen returns to the board.",
}


class Disc(TypedDict):
    """A disc, where it starts."""

    piece: Literal["white", "black", "queen", "tower", "striker"]
    x: float
    y: float


class Leg(TypedDict):
    """From time `t` until its next leg, a disc is at x + vx·dt + ax·dt²/2, and likewise in y."""

    t: float
    disc: int
    kind: Literal["start", "hit", "frame", "pocket", "stop"]
    x: float
    y: float
    vx: float
    vy: float
    ax: float
    ay: float


class Paths(TypedDict):
    """All that it takes to animate a stroke, in the board's frame."""

    discs: list[Disc]
    path: list[Leg]
    seconds: float


class Pocketed(TypedDict):
    white: int
    black: int
    queen: bool
    striker: bool


class BoardResult(TypedDict):
    """The side that won the board, or null for a draw, and its points."""

    winner: int | None
    points: int


KINDS = {
    **dict.fromkeys(["opening", "foul", "return", "lost_turn"]),
    **dict.fromkeys(f"queen_{fate}" for fate in _QUEEN_WORDS),
    "stroke": Paths,
    "scatter": Paths,
    "pocket": Pocketed,
    "board_over": BoardResult,
}


def opening(seat: int, board: Board) -> Event:
    text = "The tower is built" if board.tower else "The coins are set"
    return Event("opening", f"{text}, and seat {seat} breaks.", seat)


def stroke(seat: int, played: Stroke, physics: Physics, board: Board, striker: Motion) -> Event:
    power = played.speed / TYPED_FULL_POWER
    text = (
        f"Seat {seat} strikes from {played.x:.1f} at {played.degrees:.1f}° with {power:.0%} power."
    )
    return Event("stroke", text, seat, detail=paths(physics, board, striker))


def scatter(
    seat: int, physics: Physics, board: Board, striker: Motion, velocities: Sequence[Point]
) -> Event:
    detail = paths(physics, board, striker, velocities)
    return Event("scatter", f"Seat {seat} topples the tower.", seat, detail=detail)


def ruling(seat: int, drops: Drops, verdict: Verdict) -> Iterator[Event]:
    if potted := _listed(drops.white, drops.black, queen=drops.queen):
        yield Event("pocket", f"Seat {seat} pockets {potted}.", seat, detail=drops._asdict())
    if drops.striker:
        yield Event("foul", f"Foul: seat {seat} pockets the striker.", seat)
    if verdict.queen != "unchanged":
        yield Event(f"queen_{verdict.queen}", _QUEEN_WORDS[verdict.queen].format(seat=seat), seat)
    if returned := _listed(verdict.returned.count("white"), verdict.returned.count("black")):
        yield Event("return", f"Back on the board: {returned}.", seat)


def lost_turn(seat: int) -> Event:
    text = f"Seat {seat} has no free spot to strike from, and loses its turn."
    return Event("lost_turn", text, seat)


def board_over(seats: int, result: Result) -> Event:
    if result.winner is None:
        text = "The board is drawn."
    else:
        winners = " and seat ".join(map(str, range(result.winner, seats, 2)))
        points = f"{result.points} point{'' if result.points == 1 else 's'}"
        text = f"The board goes to seat {winners}, with {points}."
    return Event("board_over", text, result.winner, detail=result._asdict())


def paths(
    physics: Physics, board: Board, striker: Motion, velocities: Sequence[Point] = ()
) -> dict[str, Any]:
    """Every disc where it starts, and each change in a disc's motion in order of time."""
    starts = zip([*board.disc_names(), "striker"], [*board.discs(), striker[:2]], strict=True)
    trace = Simulator(physics, board).trace(striker, velocities)
    path = [_timed(waypoint, physics.deceleration) for waypoint in trace]
    return {
        "discs": [{"piece": piece, **_rounded(x=x, y=y)} for piece, (x, y) in starts],
        "path": path,
        "seconds": path[-1]["t"] if path else 0.0,
    }


def _timed(waypoint: Waypoint, deceleration: float) -> dict[str, Any]:
    time, disc, kind, x, y, vx, vy = waypoint
    braking = deceleration / speed if (speed := length(vx, vy)) else 0.0
    motion = _rounded(x=x, y=y, vx=vx, vy=vy, ax=-braking * vx, ay=-braking * vy)
    return {"t": round(time, _TIME_DECIMALS), "disc": disc, "kind": kind, **motion}


def _rounded(**numbers: float) -> dict[str, float]:
    return {name: round(number, _DECIMALS) + 0.0 for name, number in numbers.items()}


def _listed(white: int, black: int, *, queen: bool = False) -> str:
    counts = (("white", white), ("black", black))
    coins = [f"{count} {colour}{'s' * (count > 1)}" for colour, count in counts if count]
    return " and ".join(coins + ["the queen"] * queen)

"""Boards on which a real stroke by seat 0 pockets just the pieces that a test names."""

import msgspec

from emptyseat.builtin.carrom import GAME
from emptyseat.builtin.carrom.physics.measures import Physics, distance
from emptyseat.builtin.carrom.physics.simulator import Drops, Simulator
from emptyseat.builtin.carrom.stroke import Stroke

PHYSICS = Physics()
SPOT = (0, -PHYSICS.baseline)
POCKET = (PHYSICS.pocket_offset, PHYSICS.pocket_offset)
MISS = "strike 0 0 1"


def table(seats=2, options=None, **position):
    """A match at this position, as a record would give it."""
    position = msgspec.json.decode(msgspec.json.encode(position))
    return GAME.start_at(seats, GAME.read_options(options or {}), position)


def on_the_line(cm_from_pocket):
    """On the way from the middle of the baseline to the far right pocket."""
    share = cm_from_pocket / distance(SPOT, POCKET)
    return tuple(p + share * (s - p) for p, s in zip(POCKET, SPOT, strict=True))


def parked(count, x):
    """Out of harm's way, in a row up the left of the board."""
    return [(x, -15 + 4 * i) for i in range(count)]


def after(drops, *, white=5, black=5, queen="on the board", won=(0, 0), **rest):
    """The match after seat 0 pockets `drops`, such as "white queen striker".

    `white` and `black` are the coins on the board before the stroke. The queen may also be
    "awaiting" cover, or covered: "ours" or "theirs".
    """
    names = drops.split()
    coins = [name for name in names if name != "striker"]
    lined = {piece: [] for piece in ("white", "black", "queen")}
    for place, piece in enumerate(coins):
        lined[piece].append(on_the_line(4 + 4 * place))
    queens = {
        "on the board": {"queen": (lined["queen"] or [(-15, 15)])[0]},
        "awaiting": {"queen_awaiting": 0},
        "ours": {"queen_covered_by": 0},
        "theirs": {"queen_covered_by": 1},
    }
    state = table(
        white=lined["white"] + parked(white - names.count("white"), -30),
        black=lined["black"] + parked(black - names.count("black"), -25),
        **queens[queen],
        **rest,
    )
    state.won = won
    wanted = Drops(names.count("white"), names.count("black"), "queen" in names, "striker" in names)
    state.play(str(_stroke_that_drops(state.board, wanted)))
    return state


def _stroke_that_drops(board, wanted):
    simulator = Simulator(PHYSICS, board)
    strokes = (Stroke.towards(PHYSICS, 0, POCKET, speed) for speed in range(1, 400))
    return next(each for each in strokes if simulator.play(each.motion(PHYSICS)).drops == wanted)


def queen_of(state):
    board = state.board
    if board.queen is not None:
        return "on the board"
    return (
        "awaiting"
        if board.queen_awaiting is not None
        else ("ours", "theirs")[board.queen_covered_by]
    )

"""Whether a board could be real, be it a view's or a record's."""

from collections.abc import Iterator
from itertools import combinations

from emptyseat.builtin.carrom import tal_gach
from emptyseat.builtin.carrom.board import COINS_A_SIDE, STROKE_LIMIT, Board, side_of
from emptyseat.builtin.carrom.physics.measures import Physics, Point, distance
from emptyseat.builtin.carrom.stroke import nearest_free_spot
from emptyseat.builtin.carrom.view import SEAT_COUNTS, CarromOptions, CarromView
from emptyseat.games import BadView

_SLACK = 1e-6
"""How far, in cm, rounding may leave a piece inside another, the frame or a pocket."""

Flaw = tuple[str, str]
"""A field of a board, and what is wrong with it."""


def check_view(view: CarromView) -> None:
    if view.seats not in SEAT_COUNTS:
        raise BadView("seats", "must be 2 or 4")
    if not 0 <= view.seat < view.seats:
        raise BadView("seat", f"must be from 0 to {view.seats - 1}")
    if view.legal:
        raise BadView("legal", "is always empty in carrom")
    if min(view.scores) < 0:
        raise BadView("scores", "can't be negative")
    for field, problem in flaws(view.board, view.options, side_of(view.seat)):
        raise BadView(f"board.{field}", problem)
    discs = view.board.seen_by(view.seat, view.seats).discs()
    if nearest_free_spot(0, view.options.physics, discs) is None:
        raise BadView("to_move", "this seat has no free spot on its baseline, so it can't move")


def flaws(board: Board, options: CarromOptions, side: int) -> Iterator[Flaw]:
    """Why this side can't be about to strike here. Take only the first: the rest assume it."""
    for colour, coins in (("white", board.white), ("black", board.black)):
        if len(coins) > COINS_A_SIDE:
            yield colour, f"has {len(coins)} coins, and a board has only {COINS_A_SIDE}"
    yield from _misplaced(board, options.physics)
    yield from (_tal_gach_flaws if options.is_tal_gach else _classic_flaws)(board)
    queens = (board.queen, board.queen_awaiting, board.queen_covered_by, board.tower or None)
    if sum(queen is not None for queen in queens) != 1:
        yield "queen", "must be just one of: on the board, in the tower, awaiting cover, covered"
    if board.queen_awaiting not in (None, side):
        yield "queen_awaiting", "only the side to move can have a queen awaiting cover"
    if board.strokes >= STROKE_LIMIT:
        yield "strokes", f"a board is over after {STROKE_LIMIT}"


def _misplaced(board: Board, physics: Physics) -> Iterator[Flaw]:
    pieces: dict[str, Point] = {f"white[{i}]": coin for i, coin in enumerate(board.white)}
    pieces |= {f"black[{i}]": coin for i, coin in enumerate(board.black)}
    if board.queen is not None:
        pieces["queen"] = board.queen
    room = physics.surface / 2 - physics.coin_radius
    for name, point in pieces.items():
        if not all(abs(coordinate) <= room + _SLACK for coordinate in point):  # Nor is NaN.
            yield name, f"is off the board: x and y must be from {-room:g} to {room:g}"
        if physics.pocket_distance(point) < physics.pocket_radius - _SLACK:
            yield name, "is in a pocket"
    contact = 2 * physics.coin_radius
    for (other, a), (name, b) in combinations(pieces.items(), 2):
        if distance(a, b) < contact - _SLACK:
            yield name, f"overlaps {other}: their centres must be {contact:g} cm apart"


def _classic_flaws(board: Board) -> Iterator[Flaw]:
    for field, used in (("tower", board.tower), ("banked", any(board.banked))):
        if used:
            yield field, "is for Tal Gach only"
    for colour, coins in (("white", board.white), ("black", board.black)):
        if not coins:
            yield colour, "has no coin left, so the board is over"


def _tal_gach_flaws(board: Board) -> Iterator[Flaw]:
    if any(board.dues):
        yield "dues", "are for classic carrom only"
    banked = board.banked[0] + board.banked[1]
    if not set(banked) <= {tal_gach.WORTH["black"], tal_gach.WORTH["white"]}:
        yield "banked", "lists each side's plain coins, as 10 for a black and 20 for a white"
    if board.tower and (board.white or board.black or board.queen or banked):
        yield "tower", "holds all 19 pieces, so none can be on the board or banked"
    for coins, worth in (
        (board.white, tal_gach.WORTH["white"]),
        (board.black, tal_gach.WORTH["black"]),
    ):
        if len(coins) + banked.count(worth) > COINS_A_SIDE:
            yield "banked", f"with the board's, there are over {COINS_A_SIDE} coins worth {worth}"
    if max(tal_gach.points(board)) > tal_gach.HALF_THE_POINTS:
        yield "banked", f"a side has over {tal_gach.HALF_THE_POINTS} points, so the board is over"
    if not board.discs():
        yield "white", "there is no piece left, so the board is over"

"""A record's `position`: a board as a person types it, in which seat 0's side is white."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from emptyseat.builtin.carrom.board import COINS_A_SIDE, Board, side_of
from emptyseat.builtin.carrom.view import CarromOptions
from emptyseat.builtin.carrom.view_check import flaws
from emptyseat.errors import BadInput, unknown
from emptyseat.games.fields import read_fields

_KEYS = [*(key for key in Board.__struct_fields__ if key != "white_side"), "to_move"]


def read_position(
    fields: Mapping[str, Any], seats: int, options: CarromOptions
) -> tuple[Board, int]:
    """The board and the seat to move. Raises BadInput."""
    for key in fields:
        if key not in _KEYS:
            raise unknown("position key", key, _KEYS)
    board = read_fields(fields, Board, "position")
    seat = fields.get("to_move", 0)
    if type(seat) is not int or not 0 <= seat < seats:
        raise BadInput(f"position.to_move: must be a seat from 0 to {seats - 1}")
    if "has_pocketed" not in fields and not board.tower:
        missing = len(board.white) < COINS_A_SIDE, len(board.black) < COINS_A_SIDE
        board = replace(board, has_pocketed=missing)
    queen_is_covered = board.queen is None and board.queen_awaiting is None and not board.tower
    covered_by = (board.queen_covered_by or 0) if queen_is_covered else None
    board = replace(board, queen_covered_by=covered_by)
    for field, problem in flaws(board, options, side_of(seat)):
        raise BadInput(f"position.{field}: {problem}")
    return board, seat


def write_position(board: Board, to_move: int | None) -> dict[str, Any]:
    fields = asdict(replace(board, white=board.coins_of(0), black=board.coins_of(1)))
    fields["to_move"] = to_move
    return {key: fields[key] for key in _KEYS}

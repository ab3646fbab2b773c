"""Moves that several seats choose at the same time, in a state that takes them one by one.

A driver keeps each early move sealed under the turn that it will have, and plays it when that turn
comes. So a record, a replay and a search see only moves in order.
"""

from collections.abc import Mapping
from copy import deepcopy

from emptyseat.games.game import AnyState

Sealed = Mapping[int, str]
"""Moves that are chosen and not yet played, by their turn."""


def open_turns(state: AnyState, turn: int, sealed: Sealed) -> dict[int, int]:
    """Each seat that may choose now, with the turn that its move will have.

    `turn` is the state's own. It is open only if no sealed move is due, so play those first.
    """
    if state.to_move is None:
        return {}
    turns: dict[int, int] = {}
    for later, seat in enumerate(state.together() or [state.to_move], start=turn):
        if later not in sealed:
            turns.setdefault(seat, later)
    return turns


def as_chosen_by(state: AnyState, seat: int, turn: int, sealed: Sealed) -> AnyState:
    """The state to take this seat's `view`, `legal` and `default_move` from.

    For a seat that chooses early it is a copy, with the seat's own sealed moves and no other's, and
    with the seat to move while it has more to choose. Otherwise it is the state itself.
    """
    coming = state.together()
    if seat == state.to_move or seat not in coming:
        return state
    own = deepcopy(state)
    for later, mover in enumerate(coming, start=turn):
        if mover == seat:
            own.to_move = seat
            if later not in sealed:
                return own
            own.play(sealed[later])
    own.to_move = state.to_move
    return own


def seal(state: AnyState, seat: int, turn: int, sealed: Sealed, move: str) -> str:
    """Referee a seat's early move, and give its standard spelling. It changes nothing.

    The seat must have an open turn, and not be the one to move. Raises as `State.play` does.
    """
    assert seat != state.to_move
    assert seat in open_turns(state, turn, sealed)
    return as_chosen_by(state, seat, turn, sealed).play(move)

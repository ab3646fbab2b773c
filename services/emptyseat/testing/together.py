"""Checks the moves that a game says are chosen at the same time."""

import random
from copy import deepcopy

import msgspec

from emptyseat.games.game import AnyState
from emptyseat.games.match import Match
from emptyseat.games.together import as_chosen_by, seal
from emptyseat.testing.playthrough import random_move


def choose_together(match: Match, seed: int) -> None:
    """The seats choose from last to first. Played in order, nothing may have been different."""
    state, turn, chance = deepcopy(match.state), len(match.moves), random.Random(seed)
    coming, place = list(state.together()), f"seed {seed}, turn {turn}"
    assert coming[0] == state.to_move, f"{place}: `together` must begin with the seat to move"
    sealed: dict[int, str] = {}
    views = {}
    for later, seat in sorted(enumerate(coming, start=turn), key=lambda each: -each[1]):
        if seat != state.to_move:
            own = as_chosen_by(state, seat, turn, sealed)
            views[later] = own.view(seat)
            sealed[later] = seal(state, seat, turn, sealed, random_move(own, chance))
    for later, seat in enumerate(coming, start=turn):
        same = state.to_move == seat and list(state.together() or [seat]) == coming[later - turn :]
        assert same, f"{place}: the seats didn't move as `together` said"
        if later in views:
            same = state.view(seat) == views[later]
            assert same, f"{place}: seat {seat} sees otherwise in its turn than when it chose early"
        move = sealed.get(later) or random_move(state, chance)
        if later < turn + len(coming) - 1:
            other = random_move(state, chance)
            same = _shown_of(match, state, move) == _shown_of(match, state, other)
            assert same, f"{place}: seat {seat}'s choice shows before every seat has chosen"
        state.play(move)


def _shown_of(match: Match, state: AnyState, move: str) -> bytes:
    """What everyone but the mover is shown of a move."""
    others, after = set(range(match.seats)) - {state.to_move}, deepcopy(state)
    public = match.game.public_move(after.play(move))
    views = [after.public_view(), *map(after.view, sorted(others))]
    return msgspec.json.encode([public, views, after.events(), after.scores()])

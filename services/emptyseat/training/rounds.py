"""The play of one round, with limits, since a game in training may never end by itself."""

from collections.abc import Callable
from typing import Any, NamedTuple

from emptyseat.bots.learned.chance_kernel import shuffle
from emptyseat.bots.learned.position_kernel import SEAT_LIMIT
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.errors import BadInput
from emptyseat.games.game import AnyGame, AnyState

LONGEST_ROUND = 5000
"""Moves and shuffles. A longer round ends its match, on the scores as they stand."""
LONGEST_MATCH = 25
"""A match of more rounds than this ends on the scores as they stand."""
_STALLED_ROUNDS = 200


class Setting(NamedTuple):
    seats: int
    options: dict[str, Any]

    def start(self, game: AnyGame) -> AnyState:
        return game.start(self.seats, game.read_options(self.options))

    def suits(self, game: AnyGame) -> bool:
        try:
            self.start(game)
        except BadInput:
            return False
        return self.seats <= SEAT_LIMIT


def play_round(state: AnyState, luck: Rng, choose: Callable[[int], str]) -> bool:
    """Play until a deal is due again, asking for a seat's move where it has a choice.

    Returns whether the round came to its end.
    """
    dealt = False
    for _ in range(LONGEST_ROUND):
        if (seat := state.to_move) is not None:
            legal = state.legal()
            state.play(choose(seat) if legal[1:] else legal[0] if legal else state.default_move())
        elif state.chance is None or (state.chance.new_round and dealt):
            return True
        else:
            dealt |= state.chance.new_round
            state.shuffled(shuffle(state.chance.size, luck))
    return False


def stalls(game: AnyGame, setting: Setting, move: str) -> bool:
    """Whether a table that always makes this move is dealt again and again, with no score."""
    state, luck = setting.start(game), Rng()
    scores = state.scores()

    def choose(seat: int) -> str:
        return move if move in state.legal() else state.legal()[0]

    return all(
        play_round(state, luck, choose) and not state.finished and state.scores() == scores
        for _ in range(_STALLED_ROUNDS)
    )

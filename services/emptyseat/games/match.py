"""A game's state with its history: what the coordinator, arena, replay and practice drive."""

from collections.abc import Callable, Sequence
from functools import partial

from emptyseat import dealing
from emptyseat.errors import IllegalMove
from emptyseat.games.game import AnyGame, AnyState, Event

Shuffler = Callable[[int, int], Sequence[int]]
"""Gives a match's shuffle from its number and size."""


def seeded(seed: bytes, seat_salts: Sequence[bytes]) -> Shuffler:
    return partial(dealing.shuffle, seed, dealing.table_salt(seat_salts))


class Match:
    __slots__ = ("game", "moves", "rounds", "seats", "shuffles", "state")

    def __init__(self, game: AnyGame, seats: int, state: AnyState) -> None:
        self.game = game
        self.seats = seats
        self.state = state
        self.moves: list[str] = []
        self.shuffles: list[int] = []
        """The size of each shuffle taken."""
        self.rounds = 0
        """Hands or boards begun, void ones included."""

    def play(self, move: str) -> str:
        if self.state.to_move is None:
            raise IllegalMove("the match is over" if self.state.finished else "no hand is in play")
        move = self.state.play(move)
        self.moves.append(move)
        return move

    def shuffled(self, order: Sequence[int]) -> None:
        assert self.state.chance is not None
        self.rounds += self.state.chance.new_round
        self.shuffles.append(len(order))
        self.state.shuffled(order)

    def settle(self, shuffler: Shuffler, events: list[Event] | None = None) -> None:
        """Supply shuffles until a seat is to move or the match ends, noting any `events`."""
        while chance := self.state.chance:
            self.shuffled(shuffler(len(self.shuffles), chance.size))
            if events is not None:
                events += self.state.events()

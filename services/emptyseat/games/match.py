"""A game's state with its history: what the coordinator, arena, replay and practice drive."""

from collections.abc import Callable, Sequence
from functools import partial

from emptyseat import dealing
from emptyseat.errors import IllegalMove
from emptyseat.games.game import AnyGame, AnyState, Event

NOT_IN_PLAY = "not_in_play"
"""The one rule that every game has."""

Shuffler = Callable[[int, int], Sequence[int]]
"""Gives a match's shuffle from its number and size."""


def seeded(seed: bytes, seat_salts: Sequence[bytes]) -> Shuffler:
    return partial(dealing.shuffle, seed, dealing.table_salt(seat_salts))


class Match:
    __slots__ = ("game", "moves", "rounds", "seats", "shuffles", "state", "void_deals")

    def __init__(self, game: AnyGame, seats: int, state: AnyState) -> None:
        self.game = game
        self.seats = seats
        self.state = state
        self.moves: list[str] = []
        self.shuffles: list[int] = []
        """The size of each shuffle taken."""
        self.rounds = 0
        """Hands or boards begun, void ones included."""
        self.void_deals = 0
        """How many hands in a row were void, just before this one."""

    def play(self, move: str) -> str:
        if self.state.to_move is None:
            why = "the match is over" if self.state.finished else "no hand is in play"
            raise IllegalMove(why, rule=NOT_IN_PLAY)
        move = self.state.play(move)
        self.moves.append(move)
        return move

    def shuffled(self, order: Sequence[int]) -> None:
        chance = self.state.chance
        assert chance is not None
        if chance.new_round:
            self.rounds += 1
            self.void_deals = self.void_deals + 1 if chance.redeal else 0
        self.shuffles.append(len(order))
        self.state.shuffled(order)

    def settle(self, shuffler: Shuffler, events: list[Event] | None = None) -> None:
        """Supply shuffles until a seat is to move or the match ends, noting any `events`."""
        while chance := self.state.chance:
            self.shuffled(shuffler(len(self.shuffles), chance.size))
            if events is not None:
                events += self.state.events()

"""Seeded random matches, as a source of positions."""

import random
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from typing import Any

from emptyseat.games.game import AnyGame, AnyState
from emptyseat.games.match import Match, Shuffler, seeded

MAX_MOVES = 20_000


def seed_bytes(seed: int) -> bytes:
    return sha256(f"playthrough {seed}".encode()).digest()


def shuffler_for(seed: int, seats: int) -> Shuffler:
    return seeded(seed_bytes(seed), [b""] * seats)


def new_match(game: AnyGame, seats: int, options: Mapping[str, Any]) -> Match:
    return Match(game, seats, game.start(seats, game.read_options(options)))


def random_move(state: AnyState, chance: random.Random) -> str:
    legal = state.legal()
    return chance.choice(legal) if legal else state.default_move()


def positions(
    game: AnyGame,
    seed: int,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    mover: Callable[[AnyState, random.Random], str] = random_move,
) -> Iterator[Match]:
    """One random match: the same object before each move, and once more when it is over."""
    seats = game.read_seats(seats)
    match = new_match(game, seats, options or {})
    chance, shuffler = random.Random(seed), shuffler_for(seed, seats)
    match.settle(shuffler)
    while not match.state.finished:
        assert len(match.moves) < MAX_MOVES, f"seed {seed}: no end after {MAX_MOVES} moves"
        yield match
        match.play(mover(match.state, chance))
        match.settle(shuffler)
    yield match


def steps(
    played: Match,
    options: Mapping[str, Any],
    seed: int,
    round: int = 0,
    swaps: Mapping[str, str] = {},
) -> Iterator[tuple[Match, str | None]]:
    """A match played again, after each shuffle and move, with these cards swapped in that round."""
    deck, moves = played.game.deck, iter(played.moves)
    match = new_match(played.game, played.seats, options)
    shuffler = shuffler_for(seed, played.seats)
    while not match.state.finished:
        if chance := match.state.chance:
            order = shuffler(len(match.shuffles), chance.size)
            if swaps and chance.new_round and match.rounds + 1 == round:
                order = [deck.index(swaps.get(deck[item], deck[item])) for item in order]
            match.shuffled(order)
            yield match, None
        elif (move := next(moves, None)) is None:
            return
        else:
            if match.rounds == round:
                move = " ".join(swaps.get(word, word) for word in move.split())
            yield match, match.play(move)

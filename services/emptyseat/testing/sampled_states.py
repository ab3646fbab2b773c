"""Checks a game's `sample_state`, on which the free search bots rest."""

import random

import msgspec

from emptyseat.bots.bot import mix
from emptyseat.errors import BadView
from emptyseat.games.game import AnyGame, AnyState, View
from emptyseat.testing.playthrough import MAX_MOVES, random_move

_SAMPLES = 3


def sample_states(game: AnyGame, real: AnyState, seats: int, seed: int) -> bool:
    """Check a few states that are sampled from the mover's view. Returns whether they differ."""
    assert real.to_move is not None
    view, found = real.view(real.to_move), set()
    narrowed = msgspec.structs.replace(view, legal=view.legal[-1:])
    for number in range(_SAMPLES):
        entropy = mix(seed, number)
        state = game.sample_state(view, entropy)
        assert state.to_move == view.seat, f"seed {seed}: the sampled state has another mover"
        assert not state.chance, f"seed {seed}: the sampled state waits for a shuffle"
        wrong = _differences(state.view(view.seat), view)
        assert not wrong, f"seed {seed}: the sampled state shows another {wrong}"
        assert state.scores() == real.scores(), f"seed {seed}: the sampled state has other scores"
        found.add(before := _everything(state, seats))
        _play_the_round(game, state, seed)
        # Coming after that play, this also finds a state that shares its parts with the next.
        again = _everything(game.sample_state(view, entropy), seats)
        assert again == before, f"seed {seed}: the same entropy gave another state"
        for move in narrowed.legal:
            game.sample_state(narrowed, entropy).play(move)
    return len(found) > 1


def _differences(one: View, other: View) -> str:
    fields = one.__struct_fields__
    return ", ".join(f"`{name}`" for name in fields if getattr(one, name) != getattr(other, name))


def _everything(state: AnyState, seats: int) -> bytes:
    return msgspec.json.encode([state.view(seat) for seat in range(seats)])


def _play_the_round(game: AnyGame, state: AnyState, seed: int) -> None:
    """Every seat's view must pass the check, which finds a card dealt where it can't be."""
    chance = random.Random(seed)
    for _ in range(MAX_MOVES):
        if state.to_move is None:
            return
        try:
            game.check_view(state.view(state.to_move))
        except BadView as error:
            raise AssertionError(f"seed {seed}: a sampled state led to a bad {error}") from None
        state.play(random_move(state, chance))

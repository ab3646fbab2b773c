"""What a game can do, in one struct, for a lobby to show and for a driver to plan by."""

from random import Random

import msgspec

from emptyseat.games.game import AnyGame, AnyState, Game, Options, State

_MOST_SHUFFLES_BEFORE_A_TURN = 100
_MOST_STEPS_TO_A_SECOND_ROUND = 2000
_MATCHES_TO_TRY = 4


class Abilities(msgspec.Struct, frozen=True, kw_only=True):
    """It follows from what the game declares and overrides, so the two can't disagree."""

    rules_version: int
    cards: bool
    dice: bool
    sides: bool
    """Whether seats play as partners."""
    listed_moves: bool
    """False if moves are continuous, and a view's `legal` is always empty."""
    moves_at_the_same_time: bool
    declared_chance: bool
    """Whether it says how it uses its shuffles, so that any client can check them."""
    public_view: bool
    """Whether spectators get a view."""
    early_results: bool
    """Whether a seat's result can be settled before the match ends."""
    sampled_states: bool
    """Whether bots can search it with no code of its own."""


def abilities_of(game: AnyGame) -> Abilities:
    """At the game's usual table."""
    seats, options = game.usual_seats, game.read_options({})
    state, dealing = _first_turn(game.start(seats, options)), game.dealing(seats, options)
    rules = type(state)
    return Abilities(
        rules_version=game.rules_version,
        cards=bool(game.deck),
        dice=bool(dealing and dealing.dice),
        sides=game.side(0) is not None,
        listed_moves=state.to_move is None or bool(state.legal()),
        moves_at_the_same_time=rules.together is not State.together,
        declared_chance=dealing is not None,
        public_view=rules.public_view is not State.public_view,
        early_results=rules.settled is not State.settled,
        sampled_states=type(game).sample_state is not Game.sample_state,
    )


def has_rounds(game: AnyGame, seats: int, options: Options) -> bool:
    """Whether a match can have more than one round, found by playing a few at random."""
    return any(_second_round(game.start(seats, options), Random(n)) for n in range(_MATCHES_TO_TRY))


def _second_round(state: AnyState, chance: Random) -> bool:
    rounds = 0
    for _ in range(_MOST_STEPS_TO_A_SECOND_ROUND):
        if wanted := state.chance:
            if (rounds := rounds + (wanted.new_round and not wanted.redeal)) > 1:
                return True
            state.shuffled(chance.sample(range(wanted.size), wanted.size))
        elif state.finished:
            return False
        else:
            state.play(chance.choice(state.legal() or [state.default_move()]))
    return False


def _first_turn(state: AnyState) -> AnyState:
    chance = Random(0)
    for _ in range(_MOST_SHUFFLES_BEFORE_A_TURN):
        if state.chance:
            state.shuffled(chance.sample(range(state.chance.size), state.chance.size))
    return state

"""The bots that any game gets without writing one: random moves, and a search by random playouts.

The search plays on states that the game builds from the bot's own view, and never on a table's.
"""

from functools import partial
from random import Random

from emptyseat.bots.bot import Ask, Bot, Decision, mix
from emptyseat.bots.search import search_moves
from emptyseat.errors import BadView
from emptyseat.games.game import AnyGame, AnyState, Game, View

# Each level's playouts a move, and its budget in ms. Only expert goes on while it has time left.
_SEARCHES = {"easy": (1, 20), "medium": (4, 30), "hard": (16, 50), "expert": (64, 200)}
_LONGEST_PLAYOUT = 1000
"""Moves and shuffles, after which a playout is scored as it stands. Random play may never end."""


def can_sample(game: AnyGame) -> bool:
    """Whether the game has a `sample_state` of its own."""
    return type(game).sample_state is not Game.sample_state


def free_bots(game: AnyGame) -> list[Bot]:
    """Weakest first."""
    searches = [_searcher(game, level) for level in _SEARCHES if can_sample(game)]
    return [Bot(game.name, "random", at_random), *searches]


def _searcher(game: AnyGame, level: str) -> Bot:
    (samples, budget_ms), capped = _SEARCHES[level], level != "expert"
    choose = partial(_search, game, samples, capped)
    unit = "" if capped else "points"
    return Bot(game.name, level, choose, budget_ms, unit=unit)


def at_random(view: View, ask: Ask) -> Decision:
    return Decision(_shuffled_moves(view, ask)[0], "play_at_random")


def _search(game: AnyGame, samples: int, capped: bool, view: View, ask: Ask) -> Decision:
    def trial(move: str, entropy: int) -> float:
        state = game.sample_state(view, entropy)
        state.play(move)
        _finish_the_round(state, Random(mix(entropy)))  # Unrelated to the state's own chance.
        others = list(state.scores())
        own = others.pop(view.seat)
        return own - sum(others) / max(1, len(others))

    return search_moves(_shuffled_moves(view, ask), trial, ask, samples=samples, capped=capped)


def _shuffled_moves(view: View, ask: Ask) -> list[str]:
    """So that neither a tie nor a search that is cut short favours what `legal` lists first."""
    if not view.legal:
        raise BadView("legal", "is empty, and this bot can only choose among listed moves")
    return Random(ask.fresh_entropy()).sample(sorted(view.legal), len(view.legal))


def _finish_the_round(state: AnyState, chance: Random) -> None:
    for _ in range(_LONGEST_PLAYOUT):
        if state.to_move is not None:
            legal = state.legal()
            state.play(chance.choice(legal) if legal else state.default_move())
        elif state.chance is not None and not state.chance.new_round:
            state.shuffled(chance.sample(range(state.chance.size), state.chance.size))
        else:
            return

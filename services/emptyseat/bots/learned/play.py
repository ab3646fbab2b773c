"""How a level chooses its move from what the networks make of a view."""

from bisect import bisect
from itertools import accumulate

from emptyseat.bots.bot import Ask, Decision, mix
from emptyseat.bots.learned.chance_kernel import shuffle
from emptyseat.bots.learned.mind import Mind
from emptyseat.bots.learned.network_kernel import exp
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.bots.search import search_moves
from emptyseat.games.game import AnyState, View

# Master tries the policy's few best moves, unless it all but rules them out.
_MOST_CANDIDATES = 3
_MOST_DOUBT = 4.0
_SAMPLES = 12
_POLICY_WORTH = 0.01
"""What 1 of the policy's score counts for, beside the stakes. It keeps luck from deciding."""
_LONGEST_LOOK = 100
"""Moves and shuffles, forced ones included."""


def at_level(mind: Mind, level: str, view: View, ask: Ask) -> Decision:
    if temperature := mind.weights.temperatures.get(level):
        return loosely(mind, temperature, view, ask)
    return at_its_best(mind, view, ask)


def looks_best(mind: Mind, view: View, ask: Ask) -> Decision:
    moves = mind.weigh(view)
    return Decision(moves[0].move, "looks_best", tuple(moves))


def loosely(mind: Mind, temperature: float, view: View, ask: Ask) -> Decision:
    """The best move, or now and then one that looks nearly as good. So slips are plausible ones."""
    moves = mind.weigh(view)
    best = moves[0].value
    odds = list(accumulate([exp((move.value - best) / temperature) for move in moves]))
    chosen = bisect(odds, odds[-1] * ask.fresh_entropy() / 2**64, hi=len(odds) - 1)
    moves.insert(0, moves.pop(chosen))
    return Decision(moves[0].move, "looks_good_enough" if chosen else "looks_best", tuple(moves))


def at_its_best(mind: Mind, view: View, ask: Ask) -> Decision:
    """The best move: by a short search, if training found that to gain and so kept the critic."""
    hunch = looks_best(mind, view, ask)
    if not mind.weights.critic:
        return hunch
    doubts = shortlist(hunch, _MOST_CANDIDATES, _MOST_DOUBT)
    if len(doubts) == 1:
        return hunch

    def trial(move: str, entropy: int) -> float:
        state = mind.game.sample_state(view, entropy)
        return _outlook(mind, state, move, Rng(mix(entropy))) - _POLICY_WORTH * doubts[move]

    return search_moves(list(doubts), trial, ask, samples=_SAMPLES)


def shortlist(hunch: Decision, most: int, most_doubt: float) -> dict[str, float]:
    """The policy's best moves, each with its doubt: how far it scores below the very best."""
    best = hunch.candidates[0].value
    doubts = {each.move: best - each.value for each in hunch.candidates[:most]}
    return {move: doubt for move, doubt in doubts.items() if doubt < most_doubt}


def _outlook(mind: Mind, state: AnyState, move: str, rng: Rng) -> float:
    """What the mover can expect, after this move and the policy's answers once round the table."""
    seat, before = state.to_move or 0, state.scores()
    game, stakes, seats = mind.game, mind.weights.stakes, len(before)
    state.play(move)
    answers = seats - 1
    for _ in range(_LONGEST_LOOK):
        if state.to_move is None:
            if state.chance is None or state.chance.new_round:
                break
            state.shuffled(shuffle(state.chance.size, rng))
        elif len(legal := state.legal()) < 2:
            state.play(legal[0] if legal else state.default_move())
        elif answers:
            state.play(mind.weigh(state.view(state.to_move))[0].move)
            answers -= 1
        else:
            break
    after = state.scores()
    gained = stakes.rewards(game, before, after)[seat] if after != before else 0
    if state.finished:
        return gained + stakes.prizes(game, after)[seat]
    return gained + mind.prospects(state, seats, seat)

"""Plays each candidate out in sampled deals, and leaves hard's choice only for a clear gain."""

from emptyseat.bots import Ask, Decision
from emptyseat.bots.search import Budget, ranked_decision, search
from emptyseat.builtin.thulla.bots.expert_kernel import Playouts
from emptyseat.builtin.thulla.bots.hard import hard
from emptyseat.builtin.thulla.bots.table_kernel import MOVES
from emptyseat.builtin.thulla.bots.tuning import TUNING, Tuning
from emptyseat.builtin.thulla.view import ThullaView


def expert(view: ThullaView, ask: Ask, tuning: Tuning = TUNING) -> Decision:
    budget = Budget(ask.budget_ms, tuning.expert_samples)
    hunch = hard(view, ask, tuning)
    doubts = _doubts(view, hunch, tuning)
    if len(doubts) < 2:
        return hunch
    return best_in_playouts(Playouts(view, ask.fresh_entropy(), tuning), doubts, budget)


def best_in_playouts(playouts: Playouts, doubts: dict[str, float], budget: Budget) -> Decision:
    """Of the moves in `doubts`, which gives each one's handicap as a share of the playouts."""
    handicaps = {MOVES.index(move): doubt for move, doubt in doubts.items()}

    def totals(moves: list[int], first: int, count: int) -> list[float]:
        losses = playouts.losses(moves, first, count)
        return [-lost - count * handicaps[move] for move, lost in zip(moves, losses, strict=True)]

    ranked = search(list(handicaps), totals, budget, halving=True)
    return ranked_decision(ranked, "lose_the_fewest_playouts", MOVES.__getitem__, "samples")


def _doubts(view: ThullaView, hunch: Decision, tuning: Tuning) -> dict[str, float]:
    """The moves worth trying, each with the share of playouts by which it must beat hard's.

    Playouts take every opponent for hard, so they favour desperate measures in positions from
    which a weaker one would let the seat get away.
    """
    if not hunch.candidates:
        return {}
    best = hunch.candidates[0].value
    extra_costs = {card.move: best - card.value for card in hunch.candidates}
    if "call" in view.legal:
        extra_costs["call"] = tuning.unwanted_call_cost
    return {
        move: 0 if move == hunch.move else tuning.doubt + tuning.doubt_a_card * cost
        for move, cost in extra_costs.items()
    }

"""Hard and expert, whose thinking is done by the kernels."""

from emptyseat.bots.bot import Ask, Candidate, Decision
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.bots.search import Budget, search
from emptyseat.bots.thulla.expert_kernel import Playouts
from emptyseat.bots.thulla.hard_kernel import Hard
from emptyseat.bots.thulla.simple import accept_the_call, first_that_applies
from emptyseat.bots.thulla.table_kernel import MOVES, Table
from emptyseat.bots.thulla.tuning import TUNING, Tuning
from emptyseat.games.thulla.view import ThullaView


def hard(view: ThullaView, ask: Ask, tuning: Tuning = TUNING) -> Decision:
    if view.caller is not None:
        return first_that_applies((accept_the_call,), view, ask)
    rng = Rng()
    rng.restart(ask.entropy, ask.turn)
    policy = Hard(Table(view), tuning)
    move = MOVES[policy.choose(rng)]
    candidates = tuple([Candidate(MOVES[card], -cost) for cost, card in policy.costs()])
    return Decision(move, policy.reason(), candidates)


def expert(view: ThullaView, ask: Ask, tuning: Tuning = TUNING) -> Decision:
    budget = Budget(ask.budget_ms, tuning.expert_samples)
    hunch = hard(view, ask, tuning)
    moves = _worth_trying(view, hunch)
    if len(moves) < 2:
        return hunch
    playouts = Playouts(view, ask.fresh_entropy(), tuning)
    ranked = search(moves, playouts.totals, budget, halving=True)
    candidates = tuple(
        Candidate(MOVES[each.candidate], each.mean, {"samples": each.samples}) for each in ranked
    )
    return Decision(candidates[0].move, "lose_the_fewest_playouts", candidates)


def _worth_trying(view: ThullaView, hunch: Decision) -> list[int]:
    """The cards that hard weighed and any call, in its order of choice, which settles ties."""
    cards = [MOVES.index(candidate.move) for candidate in hunch.candidates]
    call = [MOVES.index("call")] if cards and "call" in view.legal else []
    return call + cards if hunch.move == "call" else cards + call

"""Samples deals that fit all that the seat has seen, and plays each candidate out in them."""

from emptyseat.bots import Ask, Candidate, Decision
from emptyseat.bots.search import Budget, ranked_decision
from emptyseat.builtin.tarot.bots import candidates
from emptyseat.builtin.tarot.bots.beliefs import form_beliefs
from emptyseat.builtin.tarot.bots.counting import CountedPosition
from emptyseat.builtin.tarot.bots.hard import HARD
from emptyseat.builtin.tarot.bots.qualms import card_qualms, plan_qualms, search_with_qualms
from emptyseat.builtin.tarot.bots.trials_kernel import CardTrials, PlanTrials
from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.view import TarotView

_PLANS = {
    "bid": (candidates.bid_plans, "bid_on_playouts"),
    "call": (candidates.call_plans, "call_on_playouts"),
    "discard": (candidates.discard_plans, "discard_on_playouts"),
}
"""For each phase before the play, what is weighed and the reason given."""


def expert(view: TarotView, ask: Ask) -> Decision:
    """Handfuls, slams and turns with no real choice are left to hard's habits."""
    exact = _can_be_solved(view)
    budget = Budget(ask.budget_ms, TUNING.exact_samples if exact else TUNING.samples, capped=exact)
    p = CountedPosition(view)
    weigh = _weigh_plans if view.phase in _PLANS else _weigh_cards
    return weigh(p, budget, ask.fresh_entropy()) or HARD.decide(p)


def _can_be_solved(view: TarotView) -> bool:
    return len(view.hand) <= TUNING.at(view.seats).exact_tricks


def _weigh_plans(p: CountedPosition, budget: Budget, entropy: int) -> Decision | None:
    list_plans, reason = _PLANS[p.view.phase]
    plans = list_plans(p)
    # With no bid to defend against, a pass needs no playouts: it is worth what a void deal is.
    free_pass = p.view.taker is None and "pass" in p.view.legal
    if len(plans) + free_pass < 2:
        return None
    trials = PlanTrials(p.view, form_beliefs(p.view, p.knowledge), entropy)
    values: dict[str, float] = {}
    for estimate in search_with_qualms(plan_qualms(p, plans), trials.totals, budget):
        values.setdefault(estimate.candidate.move, estimate.mean)  # Its best plan speaks for it.
    weighed = [Candidate(move, value) for move, value in values.items()]
    if free_pass:
        worth_a_bid = weighed[0].value > -TUNING.at(p.view.seats).void_cost
        weighed.insert(len(weighed) if worth_a_bid else 0, Candidate("pass", 0))
    return Decision(weighed[0].move, reason, tuple(weighed))


def _weigh_cards(p: CountedPosition, budget: Budget, entropy: int) -> Decision | None:
    running_a_slam = p.view.slam and p.view.seat == p.view.taker and not p.view.trick
    if p.view.phase != "play" or p.handfuls or running_a_slam:
        return None
    exact = _can_be_solved(p.view)
    cards = candidates.distinct_cards(p) if exact else candidates.promising_cards(p)
    if len(cards) < 2:
        return None
    trials = CardTrials(p.view, form_beliefs(p.view, p.knowledge), entropy, exact)
    ranked = search_with_qualms(card_qualms(p, cards), trials.totals, budget)
    reason = "solve_the_last_tricks" if exact else "play_on_playouts"
    return ranked_decision(ranked, reason, PACK.names.__getitem__)

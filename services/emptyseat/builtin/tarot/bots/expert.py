"""Samples deals that fit all that the seat has seen, and plays each candidate out in them."""

from collections.abc import Callable

from emptyseat.bots.bot import Ask, Candidate, Decision
from emptyseat.bots.search import Budget, search
from emptyseat.builtin.tarot.bots import candidates
from emptyseat.builtin.tarot.bots.beliefs import form_beliefs
from emptyseat.builtin.tarot.bots.counting import CountedPosition
from emptyseat.builtin.tarot.bots.hard import HARD
from emptyseat.builtin.tarot.bots.trials_kernel import CardTrials, PlanTrials
from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.view import TarotView

Search = Callable[[CountedPosition, Budget, int], list[Candidate]]
"""Weighs moves in deals drawn from some entropy: best first, and none if there is no choice."""


def expert(view: TarotView, ask: Ask) -> Decision:
    budget = Budget(ask.budget_ms, TUNING.samples)
    p = CountedPosition(view)
    weigh = _search_for(p)
    if weigh and (weighed := weigh(p, budget, ask.fresh_entropy())):
        return Decision(weighed[0].move, weigh.__name__, tuple(weighed))
    return HARD.decide(p)


def bid_on_playouts(p: CountedPosition, budget: Budget, entropy: int) -> list[Candidate]:
    weighed = _weigh_plans(p, candidates.bid_plans(p), budget, entropy)
    if p.view.taker is not None:
        return weighed
    # With no bid to defend against, a pass is worth what a void deal is.
    void = Candidate("pass", 0)
    return [*weighed, void] if weighed[0].value > void.value else [void, *weighed]


def call_on_playouts(p: CountedPosition, budget: Budget, entropy: int) -> list[Candidate]:
    return _weigh_plans(p, candidates.call_plans(p), budget, entropy)


def discard_on_playouts(p: CountedPosition, budget: Budget, entropy: int) -> list[Candidate]:
    return _weigh_plans(p, candidates.discard_plans(p), budget, entropy)


def play_on_playouts(p: CountedPosition, budget: Budget, entropy: int) -> list[Candidate]:
    return _weigh_cards(p, candidates.promising_cards(p), budget, entropy, exact=False)


def solve_the_last_tricks(p: CountedPosition, budget: Budget, entropy: int) -> list[Candidate]:
    return _weigh_cards(p, candidates.distinct_cards(p), budget, entropy, exact=True)


def _search_for(p: CountedPosition) -> Search | None:
    """Handfuls, and the announcing and running of a slam, are left to hard's habits."""
    running_a_slam = p.view.slam and p.view.seat == p.view.taker and not p.view.trick
    match p.view.phase:
        case "bid":
            return bid_on_playouts
        case "call":
            return call_on_playouts
        case "discard":
            return discard_on_playouts
        case "play" if not (p.turn.handfuls() or running_a_slam):
            near_the_end = p.tricks_left <= TUNING.at(p.view.seats).exact_tricks
            return solve_the_last_tricks if near_the_end else play_on_playouts
        case _:
            return None


def _weigh_plans(
    p: CountedPosition, plans: list[candidates.Plan], budget: Budget, entropy: int
) -> list[Candidate]:
    if len(plans) < 2:
        return []
    trials = PlanTrials(p.view, form_beliefs(p.view, p.knowledge), entropy)
    values: dict[str, float] = {}
    for estimate in search(plans, trials.totals, budget, halving=True):
        values.setdefault(estimate.candidate.move, estimate.mean)  # Its best plan speaks for it.
    return [Candidate(move, value) for move, value in values.items()]


def _weigh_cards(
    p: CountedPosition, cards: list[int], budget: Budget, entropy: int, *, exact: bool
) -> list[Candidate]:
    if len(cards) < 2:
        return []
    trials = CardTrials(p.view, form_beliefs(p.view, p.knowledge), entropy, exact)
    ranked = search(cards, trials.totals, budget, halving=True)
    return [Candidate(PACK.names[estimate.candidate], estimate.mean) for estimate in ranked]

"""Takes the network's likely moves, and lets expert's solved deals settle its doubts."""

from pathlib import Path

from msgspec.structs import replace

from emptyseat.bots import Ask, Decision
from emptyseat.bots.learned.levels import MASTER, Trained
from emptyseat.bots.learned.play import looks_best, shortlist
from emptyseat.bots.search import Budget, ranked_decision, search
from emptyseat.builtin.euchre.bots.expert import candidates, trials_for, worth_of_a_point
from emptyseat.builtin.euchre.bots.match_odds import odds_after_this_hand
from emptyseat.builtin.euchre.bots.tuning import TUNING, Tuning
from emptyseat.builtin.euchre.view import EuchreView

NETWORK = Trained("euchre", MASTER, Path(__file__).with_name("euchre.weights"))


def master(view: EuchreView, ask: Ask, tuning: Tuning = TUNING) -> Decision:
    budget = Budget(ask.budget_ms, tuning.samples)
    view = replace(view, legal=tuple(candidates(view)))
    hunch = looks_best(NETWORK.mind_for(view), view, ask)
    doubts = shortlist(hunch, tuning.master_candidates, tuning.master_most_doubt)
    if len(doubts) == 1:
        return hunch
    odds = odds_after_this_hand(view)
    trials, trust = trials_for(view, ask, odds), tuning.master_trust * worth_of_a_point(odds)

    def totals(moves: list[str], first: int, count: int) -> list[float]:
        found = zip(moves, trials.totals(moves, first, count), strict=True)
        return [total - count * trust * doubts[move] for move, total in found]

    ranked = search(list(doubts), totals, budget)
    return ranked_decision(ranked, "best_in_sampled_deals", counted_as="deals")

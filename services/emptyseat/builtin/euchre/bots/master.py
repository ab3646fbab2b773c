"""Solves sampled deals as expert does, and lets the network settle the close calls."""

from pathlib import Path

from msgspec.structs import replace

from emptyseat.bots import Ask, Decision
from emptyseat.bots.learned.levels import MASTER, Trained
from emptyseat.bots.learned.play import looks_best
from emptyseat.bots.search import Budget, ranked_decision, search
from emptyseat.builtin.euchre.bots.expert import (
    candidates,
    level_with_the_best,
    trials_for,
    worth_of_a_point,
)
from emptyseat.builtin.euchre.bots.hard import hard
from emptyseat.builtin.euchre.bots.match_odds import odds_after_this_hand
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.view import EuchreView

NETWORK = Trained("euchre", MASTER, Path(__file__).with_name("euchre.weights"))


def master(view: EuchreView, ask: Ask) -> Decision:
    """It keeps hard's conventions, which a partner expects, unless deals or network object."""
    budget = Budget(ask.budget_ms, TUNING.samples)
    hunch = looks_best(NETWORK.mind_for(view), replace(view, legal=tuple(candidates(view))), ask)
    doubts = {each.move: hunch.candidates[0].value - each.value for each in hunch.candidates}
    if len(doubts) == 1:
        return hunch
    habit, odds = hard(view, ask), odds_after_this_hand(view)
    trials = trials_for(view, ask, odds)
    ranked = search(list(doubts), trials.totals, budget)
    level = level_with_the_best(ranked, trials, habit, odds)
    trust = TUNING.master_trust * worth_of_a_point(odds)
    ranked.sort(key=lambda each: trust * doubts[each.candidate] - each.mean)
    if habit.move in level and doubts[habit.move] < TUNING.master_most_doubt:
        ranked.sort(key=lambda each: each.candidate != habit.move)
        return ranked_decision(ranked, habit.reason, counted_as="deals")
    return ranked_decision(ranked, "best_in_sampled_deals", counted_as="deals")

"""Samples deals that fit its view, solves each, and takes the move that wins most matches."""

from msgspec.structs import replace

from emptyseat.bots import Ask, Decision
from emptyseat.bots.search import Budget, Estimate, ranked_decision, search
from emptyseat.builtin.euchre.bots.bids import Auction
from emptyseat.builtin.euchre.bots.deals_kernel import Deals
from emptyseat.builtin.euchre.bots.expert_kernel import Trials
from emptyseat.builtin.euchre.bots.hard import hard
from emptyseat.builtin.euchre.bots.leads import lead_a_bower_to_partner
from emptyseat.builtin.euchre.bots.match_odds import odds_after_this_hand
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.view import EuchreView


def expert(view: EuchreView, ask: Ask) -> Decision:
    """Among the moves that the search can't tell from its best, it plays as hard would."""
    budget = Budget(ask.budget_ms, TUNING.samples)
    if len(view.legal) == 1:
        return Decision(view.legal[0], "only_legal_move")
    habit, moves, odds = hard(view, ask), candidates(view), odds_after_this_hand(view)
    trials = trials_for(view, ask, odds)
    ranked = search(moves, trials.totals, budget)
    best, level = ranked[0], level_with_the_best(ranked, trials, habit, odds)
    if habit.move not in level:
        habit = hard(replace(view, legal=tuple(level)), ask)

    chosen = level[habit.move]
    ranked.sort(key=lambda each: each is not chosen)
    reason = "best_in_sampled_deals" if chosen.total == best.total else habit.reason
    return ranked_decision(ranked, reason, counted_as="deals")


def level_with_the_best(
    ranked: list[Estimate[str]], trials: Trials, habit: Decision, odds: list[float]
) -> dict[str, Estimate[str]]:
    """The moves that the deals can't tell from the first of `ranked`. `habit` is hard's choice."""
    best = ranked[0]

    def margin(move: str) -> float:
        signals = move == habit.move and habit.reason == lead_a_bower_to_partner.__name__
        # With open hands there is nothing to tell partner, so the search sees only the cost.
        signal = TUNING.signal_worth * worth_of_a_point(odds) * best.samples if signals else 0
        return TUNING.noise * trials.noise(best.candidate, move) + signal

    return {e.candidate: e for e in ranked if best.total - e.total <= margin(e.candidate)}


def trials_for(view: EuchreView, ask: Ask, odds: list[float]) -> Trials:
    # A side that needs only two points gains nothing by a lucky loner.
    slips = TUNING.loner_slips if _points_needed(view) > 2 else (0, 0)
    return Trials(view, Deals(view, ask.fresh_entropy(), TUNING), odds, slips)


def candidates(view: EuchreView) -> list[str]:
    """Going alone is left out when it can gain nothing, if the same bid may be made with partner.

    That is when a point wins the match, or when an opponent is sure of a trick.
    """
    no_gain = _points_needed(view) == 1 or ("order" in view.legal and Auction(view).is_outranked)
    needless = {f"{move} alone" for move in view.legal} if no_gain else set()
    return [move for move in view.legal if move not in needless]


def _points_needed(view: EuchreView) -> int:
    return view.options.points - view.score[view.seat % 2]


def worth_of_a_point(odds: list[float]) -> float:
    """In chances of winning the match, on average from being euchred to a march."""
    return (odds[6] - odds[2]) / 4

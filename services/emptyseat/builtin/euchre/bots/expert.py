"""Samples deals that fit its view, solves each, and takes the move that wins most matches."""

from emptyseat.bots import Ask, Decision
from emptyseat.bots.search import Budget, ranked_decision, search
from emptyseat.builtin.euchre.bots.deals_kernel import Deals
from emptyseat.builtin.euchre.bots.expert_kernel import Trials
from emptyseat.builtin.euchre.bots.hard import hard
from emptyseat.builtin.euchre.bots.match_odds import odds_after_this_hand
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.view import EuchreView


def expert(view: EuchreView, ask: Ask) -> Decision:
    budget = Budget(ask.budget_ms, TUNING.samples)
    if len(view.legal) == 1:
        return Decision(view.legal[0], "only_legal_move")
    trials = Trials(view, Deals(view, ask.fresh_entropy(), TUNING), odds_after_this_hand(view))
    ranked = search(_candidates(view, ask), trials.totals, budget)
    return ranked_decision(ranked, "best_in_sampled_deals", counted_as="deals")


def _candidates(view: EuchreView, ask: Ask) -> list[str]:
    """The moves worth trying, in the order that breaks ties.

    With open hands many moves come out level, such as an ace and a 10 under a lost trick, so
    hard's choice goes first. Going alone goes last, and is left out when one point is enough
    and the same bid may be made with partner.
    """
    habit = hard(view, ask).move.removesuffix(" alone")
    moves = sorted(view.legal, key=lambda move: (move.endswith("alone"), move != habit))
    if view.options.points - view.score[view.seat % 2] == 1:
        needless = {f"{move} alone" for move in moves}
        return [move for move in moves if move not in needless]
    return moves

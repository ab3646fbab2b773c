"""Takes the network's likely moves, and lets playouts that solve the ending settle its doubts."""

from pathlib import Path

from emptyseat.bots import Ask, Decision
from emptyseat.bots.learned.levels import MASTER, Trained
from emptyseat.bots.learned.play import looks_best, shortlist
from emptyseat.bots.search import Budget
from emptyseat.builtin.thulla.bots.expert import best_in_playouts
from emptyseat.builtin.thulla.bots.expert_kernel import Playouts
from emptyseat.builtin.thulla.bots.hard import hard
from emptyseat.builtin.thulla.bots.tuning import TUNING, Tuning
from emptyseat.builtin.thulla.view import ThullaView

NETWORK = Trained("thulla", MASTER, Path(__file__).with_name("thulla.weights"))


def master(view: ThullaView, ask: Ask, tuning: Tuning = TUNING) -> Decision:
    budget = Budget(ask.budget_ms, tuning.expert_samples)
    if view.caller is not None or view.pickups >= tuning.cycle_pickups:
        return hard(view, ask, tuning)
    hunch = looks_best(NETWORK.mind_for(view), view, ask)
    likely = shortlist(hunch, tuning.master_candidates, tuning.master_most_doubt)
    if len(likely) == 1:
        return hunch
    doubts = {move: tuning.master_trust * doubt * doubt for move, doubt in likely.items()}
    playouts = Playouts(view, ask.fresh_entropy(), tuning, solves=True)
    return best_in_playouts(playouts, doubts, budget)

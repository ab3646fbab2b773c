"""A strong player, who counts the cards. Its kernel weighs the risk of each."""

from emptyseat.bots import Ask, Candidate, Decision, first_habit
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.builtin.thulla.bots.easy import accept_the_call, legal_cards, take_what_is_allowed
from emptyseat.builtin.thulla.bots.hard_kernel import Hard
from emptyseat.builtin.thulla.bots.table_kernel import MOVES, ThullaTable
from emptyseat.builtin.thulla.bots.tuning import TUNING, Tuning
from emptyseat.builtin.thulla.cards import PACK
from emptyseat.builtin.thulla.view import ThullaView


def hard(view: ThullaView, ask: Ask, tuning: Tuning = TUNING) -> Decision:
    cards = PACK.mask(legal_cards(view))
    if not cards:
        return first_habit((take_what_is_allowed, accept_the_call), view, ask)
    rng = Rng()
    rng.restart(ask.entropy, ask.turn)
    policy = Hard(ThullaTable(view), tuning, cards)
    move = MOVES[policy.choose(rng)]
    candidates = tuple([Candidate(MOVES[card], -cost) for cost, card in policy.costs()])
    return Decision(move, policy.reason(), candidates)

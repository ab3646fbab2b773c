"""A strong player, who counts the cards. Its kernel weighs the risk of each.

An opponent's hidden cards are taken to be a random choice from the unseen cards of the suits that
it doesn't lack, which gives none(j, X): the chance that seat j has no card of X. For a card that
leads or tops the trick, `pick` is the expected cost of picking up, from 0, and `win` the chance of
winning, from 1. Both are 0 for any other card. For each seat j that is still to play:

    void  = none(j, the card's suit)
    pick += win * void * (pickup_cost + the size of the pile after j's thulla)
    win  *= duck_share * (1 - none(j, lower)) + (1 - duck_share) * (none(j, higher) - void)

The card with the lowest cost is played:

    pick + lead_weight * win * lead_cost - danger_weight * (cards not in the waste / 52) * danger

`lead_cost` is the least `pick` of leading a suit's lowest card from the hand that is left, and
`danger` the share of the opponents' cards in the suit that the card beats. In the first trick, and
for a thulla, danger alone decides. A tie goes to the higher rank: with ties going low, hard loses
about four times as often against medium.
"""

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

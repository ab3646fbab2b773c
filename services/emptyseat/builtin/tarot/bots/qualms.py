"""Where a search can't tell moves apart, it makes the one that a good player would.

A search often finds that the petit or a king is lost whatever it does, as its sampled foes never
slip. Real ones do, and a partner who sees the card thrown away doesn't know the search's reasons.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from emptyseat.bots.search import Budget, Estimate, Totals, search
from emptyseat.builtin.tarot.bots.candidates import Plan
from emptyseat.builtin.tarot.bots.counting import CountedPosition
from emptyseat.builtin.tarot.bots.hard import HARD
from emptyseat.builtin.tarot.bots.picks import jump_bids
from emptyseat.builtin.tarot.bots.position import THE_PETIT
from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.cards import (
    EXCUSE,
    HALF_POINTS,
    HONOURS,
    PACK,
    PETIT,
    PLAIN,
    TRUMPS,
    rank,
)
from emptyseat.builtin.tarot.view import MULTIPLIER

T = TypeVar("T")


def search_with_qualms(
    qualms: Mapping[T, float], totals: Totals[T], budget: Budget
) -> list[Estimate[T]]:
    """The candidates, best first by their mean score less their qualm. Order settles a tie.

    The estimates are of the score alone, since a review reports their differences as points.
    """

    def discounted(trying: list[T], first: int, count: int) -> list[float]:
        found = zip(trying, totals(trying, first, count), strict=False)  # It may stop short.
        return [total - count * qualms[candidate] for candidate, total in found]

    ranked = search(list(qualms), discounted, budget, halving=True)
    for estimate in ranked:
        estimate.total += estimate.samples * qualms[estimate.candidate]
    return ranked


def plan_qualms(p: CountedPosition, plans: Sequence[Plan]) -> dict[Plan, float]:
    """The score that each plan must gain. A jump to a high contract has to be plainly better."""
    qualms, jumps = TUNING.at(p.view.seats).jump_qualms, jump_bids(p.view.legal)
    return {plan: qualms[plan.move] if plan.move in jumps else 0 for plan in plans}


def card_qualms(p: CountedPosition, cards: Sequence[int]) -> dict[int, float]:
    """The score that each card must gain. Hard's choice comes first, and then the cheapest."""
    usual = HARD.decide(p).move
    wasted, stake = _needlessly_high(p) | _excuse_led_early(p), stake_of(p)

    def preference(card: int) -> tuple[bool, int, bool, int]:
        return PACK.names[card] != usual, HALF_POINTS[card], not PLAIN >> card & 1, rank(card)

    return {
        card: stake * (TUNING.waste_qualm if wasted >> card & 1 else _gift(p, card))
        for card in sorted(cards, key=preference)
    }


def _needlessly_high(p: CountedPosition) -> int:
    """The small cards and trumps that do nothing for the trick that a lower one wouldn't."""
    small = p.playable & ~HONOURS & ~THE_PETIT
    losing, winning = small & ~p.winners, small & p.winners
    alike = [losing] if p.later else [losing, winning]
    holdings = (cards & suit for cards in alike for suit in (*PACK.suits, TRUMPS))
    return sum(cards & (cards - 1) for cards in holdings)  # All but the lowest of each.


def _excuse_led_early(p: CountedPosition) -> int:
    """Led, the Excuse spares no trump or honour, and gives up the choice of suit."""
    return 1 << EXCUSE if not p.view.trick and p.tricks_left > 2 else 0


def _gift(p: CountedPosition, card: int) -> float:
    """The qualm at putting points on a trick. It grows from even odds to a sure loss."""
    if card == PETIT:
        qualm = TUNING.petit_qualm
    elif HONOURS >> card & 1:
        qualm = TUNING.honour_qualm * HALF_POINTS[card]
    else:
        return 0
    return qualm * max(0, 2 * p.chance_to_lose(card) - 1)


def stake_of(p: CountedPosition) -> int:
    """What a point of the margin is worth to this seat."""
    assert p.view.contract is not None
    shares = 1
    if p.view.seat == p.view.taker:
        partnered = p.partner != p.view.taker
        shares = p.view.seats - 1 - 2 * partnered
    return shares * MULTIPLIER[p.view.contract]

"""Master's moves: its networks' judgement, checked by a search where that leaves a doubt."""

from collections.abc import Mapping

import msgspec

from emptyseat.bots import Ask, Candidate, Decision
from emptyseat.bots.search import Budget, ranked_decision
from emptyseat.builtin.tarot.bots.beliefs import form_beliefs
from emptyseat.builtin.tarot.bots.counting import CountedPosition
from emptyseat.builtin.tarot.bots.expert import expert
from emptyseat.builtin.tarot.bots.hard import HARD
from emptyseat.builtin.tarot.bots.master.judgement import bid_values, card_logits
from emptyseat.builtin.tarot.bots.picks import highest_bid
from emptyseat.builtin.tarot.bots.qualms import card_qualms, search_with_qualms, stake_of
from emptyseat.builtin.tarot.bots.trials_kernel import CardTrials
from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.notation import BIDS
from emptyseat.builtin.tarot.view import MULTIPLIER, SEATS_WITH_A_CALL, TURNS_THE_CHIEN, TarotView


class MasterTuning(msgspec.Struct, frozen=True):
    """Points are those of the margin. Boldness was tuned among hard bots, and the rest judged."""

    boldness: float = 7
    """Added to a petite's unit, and twice to a garde's: most defenders are weaker than master.

    Not at five seats, where it gains nothing even among hard bots.
    """
    worst_unit: float = -15
    """The least expected unit for a bid, as a petite. A sacrifice relies on being overbid."""
    points_a_logit: float = 0.25
    """How far the network's liking for a card counts beside the card's mean score."""
    doubt: float = 1.5
    """The points by which a card may trail the favourite, and still be searched."""
    shortlist: int = 4
    samples: int = 120
    """The most deals a candidate, with a clock or without."""


MASTER = MasterTuning()


def master(view: TarotView, ask: Ask) -> Decision:
    """The call is left to expert, and handfuls and slams to hard's habits."""
    if view.phase == "bid":
        return _bid(view)
    if view.phase == "call":
        return expert(view, ask)
    exact = len(view.hand) <= TUNING.at(view.seats).exact_tricks
    budget = Budget(ask.budget_ms, TUNING.exact_samples if exact else MASTER.samples, capped=True)
    p = CountedPosition(view)
    running_a_slam = view.slam and view.seat == view.taker and not view.trick
    if view.phase == "slam" or p.handfuls or running_a_slam:
        return HARD.decide(p)
    logits = card_logits(view, p.offered)
    if view.phase == "discard":
        discards = {f"discard {PACK.names[card]}": logit for card, logit in logits.items()}
        return _best_of(discards, "discard_from_experience")
    qualms = _qualms(p, logits)
    cards = list(qualms)
    if not exact:
        limit = qualms[cards[0]] + MASTER.doubt * stake_of(p)
        cards = [card for card in cards[: MASTER.shortlist] if qualms[card] <= limit]
    if len(cards) == 1:
        return _best_of(
            {PACK.names[c]: -qualm for c, qualm in qualms.items()}, "play_from_experience"
        )
    trials = CardTrials(view, form_beliefs(view, p.knowledge), ask.fresh_entropy(), exact)
    ranked = search_with_qualms({card: qualms[card] for card in cards}, trials.totals, budget)
    reason = "solve_the_last_tricks" if exact else "play_on_playouts"
    return ranked_decision(ranked, reason, PACK.names.__getitem__)


def _bid(view: TarotView) -> Decision:
    """If the best bid isn't listed, the nearest is made: a far worse one's value is a guess."""
    learned = bid_values(view)
    values = {"pass": learned["pass"]}
    at_five = view.seats == SEATS_WITH_A_CALL
    shares = view.seats - 1 - 2 * at_five
    for contract, multiplier in MULTIPLIER.items():
        stake = multiplier * shares
        if contract in learned and learned[contract] >= MASTER.worst_unit * stake:
            boldness = MASTER.boldness if contract in TURNS_THE_CHIEN and not at_five else 0
            values[contract] = learned[contract] + boldness * stake
    best = _best_of(values, "bid_from_experience")
    if best.move not in view.legal:
        ranks = {bid: rank for rank, bid in enumerate(BIDS)}
        return Decision(highest_bid(view.legal, ranks, ranks[best.move]), best.reason)
    listed = tuple(each for each in best.candidates if each.move in view.legal)
    return Decision(best.move, best.reason, listed)


def _qualms(p: CountedPosition, logits: Mapping[int, float]) -> dict[int, float]:
    """The score that each card must gain, least first: more, the less the network likes it."""
    qualms = card_qualms(p, list(logits))
    # Only the search may speak for a card that looks wasted on a trick that is surely lost.
    cap = max(logits[card] for card in qualms if qualms[card] == min(qualms.values()))
    logits = {
        card: min(logit, cap) if p.led and p.chance_to_lose(card) == 1 else logit
        for card, logit in logits.items()
    }
    top, a_logit = max(logits.values()), MASTER.points_a_logit * stake_of(p)
    qualms = {card: qualm + a_logit * (top - logits[card]) for card, qualm in qualms.items()}
    return {card: qualms[card] for card in sorted(qualms, key=qualms.__getitem__)}


def _best_of(values: Mapping[str, float], reason: str) -> Decision:
    moves = sorted(values, key=lambda move: -values[move])
    return Decision(moves[0], reason, tuple(Candidate(move, values[move]) for move in moves))

"""What a bot recalls of the play so far."""

from typing import NamedTuple

from emptyseat.bots.sampler_kernel import Rng
from emptyseat.builtin.euchre.bidding import SEATS
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.builtin.euchre.knowledge import contract_of, knowledge_of, upcard_of
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games.cards.tricks import Knowledge


class Memory(NamedTuple):
    might_hold: list[int]
    """For each seat, the cards that it may still have, as far as the bot can tell."""
    holds: list[int]
    """Those that it is taken to have."""


def full_memory(view: EuchreView, entropy: int) -> Memory:
    """Every card played, and every suit that a seat has shown out of."""
    knowledge = _with_the_upcard_kept(view)
    might_hold = [knowledge.known[seat] | knowledge.may_hold(seat) for seat in range(SEATS)]
    return Memory(might_hold, knowledge.known)


def fading_memory(view: EuchreView, entropy: int) -> Memory:
    """Some played cards seem to be still out, and nobody's voids are noticed."""
    unseen, counts, _, known, _ = _with_the_upcard_kept(view)
    unseen |= forgotten(view, entropy)
    return Memory([known[seat] | (unseen if counts[seat] else 0) for seat in range(SEATS)], known)


def _with_the_upcard_kept(view: EuchreView) -> Knowledge:
    """A dealer who may discard the upcard hardly ever does, so it has it until shown not to."""
    knowledge, upcard = knowledge_of(view), 1 << upcard_of(view)
    knowledge.known[view.dealer] |= knowledge.may_hold(view.dealer) & upcard
    return knowledge._replace(unseen=knowledge.unseen & ~upcard)


def forgotten(view: EuchreView, entropy: int) -> int:
    """Each card draws one lot a hand, and the odds only grow, so what is forgotten stays so."""
    contract = contract_of(view)
    assert contract is not None
    ranking, rng = RANKINGS[contract.trump], Rng()
    cards = 0
    for age, trick in enumerate(reversed(view.tricks), start=1):
        for _, name in trick:
            card = PACK.index[name]
            lowness = 1 - ranking.power[card] / ranking.power[ranking.right_bower]
            rng.restart(entropy, card)
            cards |= (rng.unit() < TUNING.forgetting * age * lowness**2) << card
    return cards

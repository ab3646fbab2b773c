"""Dealing the cards that a seat can't see, for code that has no kernel of its own."""

from emptyseat.bots.sampler_kernel import NoDealFits, Rng, Sampler
from emptyseat.errors import BadView
from emptyseat.games.cards.tricks import Knowledge


def sample_hands(knowledge: Knowledge, entropy: int) -> list[int]:
    """The cards of each seat and pile, known ones included, in one deal that fits.

    `entropy`, below 2**64, picks the deal, and all that fit are equally likely. The limits are
    128 cards and 8 places. Raises BadView if no deal fits.
    """
    try:
        sampler = Sampler(knowledge.unseen, knowledge.counts, knowledge.allowed)
    except NoDealFits:
        raise BadView("hand", "no deal of the other cards fits it and the play so far") from None
    sampler.deal(Rng(entropy))
    return [known | dealt for known, dealt in zip(knowledge.known, sampler.hands(), strict=True)]

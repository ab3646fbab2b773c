"""What a view proves about the cards that its seat can't see."""

from itertools import permutations

from emptyseat.builtin.thulla.cards import PACK
from emptyseat.builtin.thulla.view import ThullaView
from emptyseat.games.cards.pack import SUITS, each, names_in
from emptyseat.games.cards.tricks import Knowledge

SUITS_BY_LETTERS = {
    "".join(SUITS[suit] for suit in suits): sum(1 << suit for suit in suits)
    for size in range(len(SUITS) + 1)
    for suits in permutations(range(len(SUITS)), size)
}
"""Each way to spell a seat's `lacks`, with the suits as bits."""
CARDS_OUTSIDE = {
    letters: PACK.all - sum(PACK.suits[suit] for suit in each(suits))
    for letters, suits in SUITS_BY_LETTERS.items()
}
"""The cards that a seat's hidden ones may be, by its `lacks`."""


def knowledge_of(view: ThullaView) -> Knowledge:
    """What the seat knows for certain. The view has no history, and gives the voids itself."""
    known = list(map(PACK.mask, view.known))
    counts = [count - len(names) for count, names in zip(view.counts, view.known, strict=True)]
    known[view.seat], counts[view.seat] = PACK.mask(view.hand), 0
    unseen = PACK.all & ~sum(known) & ~PACK.mask([*view.waste, *names_in(view.trick)])
    allowed = [CARDS_OUTSIDE[letters] for letters in view.lacks]
    return Knowledge(unseen, counts, allowed, known, played=[0] * len(known))

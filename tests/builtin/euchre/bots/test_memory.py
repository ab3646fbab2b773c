from collections import Counter

from emptyseat.builtin.euchre.bots.memory import fading_memory, forgotten, full_memory
from emptyseat.builtin.euchre.cards import PACK
from tests.builtin.euchre.tables import table

TRICKS = ["order, discard 10C, AS JS 9S 10D", "JH KD 9C 9H", "JD AD 9D 10H"]
VIEWS = [table(" ".join(TRICKS[:done])).view(0) for done in (1, 2, 3)]


def test_what_medium_forgets_stays_forgotten_through_the_hand():
    for entropy in range(200):
        first, second, third = (forgotten(view, entropy) for view in VIEWS)
        assert first & ~second == second & ~third == 0


def test_medium_forgets_low_and_old_cards_first():
    times = Counter(card for e in range(500) for card in PACK.show(forgotten(VIEWS[2], e)))
    assert times["9S"] > times["AS"] > times["JH"] == 0
    assert times["9S"] > times["9C"] > times["9D"] > 0


def test_a_forgotten_card_seems_to_be_still_out_but_never_to_hard():
    nine = PACK.mask(["9S"])
    assert {fading_memory(VIEWS[2], e).might_hold[1] & nine for e in range(50)} == {0, nine}
    assert {full_memory(VIEWS[2], e).might_hold[1] & nine for e in range(50)} == {0}

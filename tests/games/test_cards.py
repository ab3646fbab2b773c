import random

import pytest

from benchmarks.uncompiled import uncompiled
from emptyseat.games import UnreadableMove, cards_kernel
from emptyseat.games.cards import Pack, can_be_dealt, deal_round, each

TAROT = Pack("1 2 3 4 5 6 7 8 9 10 J N Q K", [*(f"{n}T" for n in range(1, 22)), "EX"])


@pytest.mark.parametrize("kernel", [cards_kernel, uncompiled(cards_kernel.__name__)])
def test_names_and_masks_agree_past_64_cards(kernel):
    names, chance = kernel.Names(TAROT.names), random.Random(0)
    for mask in (0, TAROT.all, 1 << 63, 1 << 64, *(chance.getrandbits(78) for _ in range(50))):
        assert names.show(mask) == tuple(TAROT.names[card] for card in each(mask))
        assert names.mask(names.show(mask)) == mask


def test_t_means_ten_except_where_it_means_trumps():
    assert Pack("9 10 J").read("t♦") == 4
    assert TAROT.names[TAROT.read("10t")] == "10T"
    with pytest.raises(UnreadableMove):
        TAROT.read("TD")


def test_a_deal_goes_round_a_card_at_a_time_from_the_first_seat():
    hands = deal_round([4, 3, 2, 1, 0], seats=3, first=2)
    assert [list(each(hand)) for hand in hands] == [[0, 3], [2], [1, 4]]


def test_seats_that_could_each_be_dealt_alone_may_need_too_many_cards_together():
    three_clubs, a_spade = TAROT.mask(["1C", "2C", "3C"]), TAROT.mask(["1S"])
    assert not can_be_dealt([(2, three_clubs), (2, three_clubs)])
    assert can_be_dealt([(2, three_clubs), (2, three_clubs | a_spade), (0, 0)])

import random

import pytest

from benchmarks.uncompiled import uncompiled
from emptyseat.games import ENGLISH, CardWords, Deal, Notation, Ranking, UnreadableMove
from emptyseat.games.cards import names_kernel
from emptyseat.games.cards.pack import Pack, deal_round, each

TAROT = Pack("1 2 3 4 5 6 7 8 9 10 J N Q K", [*(f"{n}T" for n in range(1, 22)), "EX"])


@pytest.mark.parametrize("kernel", [names_kernel, uncompiled(names_kernel.__name__)])
def test_names_and_masks_agree_past_64_cards(kernel):
    names, chance = kernel.Names(TAROT.names), random.Random(0)
    for mask in (0, TAROT.all, 1 << 63, 1 << 64, *(chance.getrandbits(78) for _ in range(50))):
        assert names.show(mask) == tuple(TAROT.names[card] for card in each(mask))
        assert names.mask(names.show(mask)) == mask


def test_t_means_ten_except_where_it_means_trumps():
    assert Pack("9 10 J").read("t♦") == 4
    assert Pack("9 J").read("jd") == 3
    assert TAROT.names[TAROT.read("10t")] == "10T"
    with pytest.raises(UnreadableMove):
        TAROT.read("TD")


def test_a_deal_goes_round_a_card_at_a_time_from_the_first_seat():
    hands = deal_round([4, 3, 2, 1, 0], seats=3, first=2)
    assert [list(each(hand)) for hand in hands] == [[0, 3], [2], [1, 4]]


@pytest.mark.parametrize(
    "text", ["jack of hearts", "The  Jack of Hearts ", "J of hearts", "jack heart", "jack of ♥️"]
)
def test_a_card_is_read_in_english_words(text):
    assert TAROT.names[TAROT.read(text)] == "JH"


def test_an_ace_is_the_packs_own():
    assert TAROT.names[TAROT.read("ace of spades")] == "1S"
    assert Pack("K A").read("ace of spades") == 7


def test_another_language_is_read_with_or_without_accents_and_a_clash_names_both_cards():
    other = CardWords({"K": "roi", "Q": "king"}, {"H": "cœur hearts", "C": "trèfle"}, of="de of")
    pack = Pack("Q K", languages=(ENGLISH, other))
    for text, name in [("roi de coeur", "KH"), ("ROI DE CŒUR", "KH"), ("roi de trefle", "KC")]:
        assert pack.names[pack.read(text)] == name
    with pytest.raises(UnreadableMove, match="could be QH or KH"):
        pack.read("king of hearts")


RUMMY = Pack("A 2 3 4 5 6 7 8 9 10 J Q K", packs=2, jokers=4)


def test_two_packs_and_jokers_give_every_card_a_name_of_its_own():
    assert (len(RUMMY.names), RUMMY.show(RUMMY.all)) == (108, RUMMY.names)
    assert RUMMY.names[:3] + RUMMY.names[-5:] == (
        "AC",
        "AC2",
        "2C",
        "KS2",
        "JK",
        "JK2",
        "JK3",
        "JK4",
    )
    assert [suit.bit_count() for suit in RUMMY.suits] == [26] * 4
    with pytest.raises(ValueError, match="128 cards"):
        Pack("A 2 3 4 5 6 7 8 9 10 J Q K", packs=3)


@pytest.mark.parametrize(
    ("typed", "held"), [("7H", "7H2"), ("seven of hearts", "7H2"), ("td", "10D2"), ("joker", "JK3")]
)
def test_a_person_means_whichever_twin_they_hold(typed, held):
    assert RUMMY.names[RUMMY.read(typed, among=RUMMY.mask([held]))] == held
    notation = Notation([f"discard {name}" for name in RUMMY.names], RUMMY)
    assert notation.read(f"discard {typed}", lambda: [f"discard {held}"]) == f"discard {held}"


def test_twins_are_no_ambiguity_in_a_move_a_deal_or_a_trick():
    assert Notation(RUMMY.names, RUMMY).read("seven", lambda: ["7H", "7H2"]) == "7H"
    hands, _ = RUMMY.read_deal(Deal([["7H"], ["7H"]]), 2)
    assert [RUMMY.show(hand) for hand in hands] == [("7H",), ("7H2",)]
    assert Ranking(RUMMY).winning([(0, "7H"), (1, "7H2"), (2, "6H2")]) == (0, "7H")

import random
from types import SimpleNamespace

import pytest

from emptyseat.builtin.euchre.cards import RANKINGS
from emptyseat.builtin.tarot.cards import RANKING as TAROT
from emptyseat.games import BadView, Pack, Ranking
from emptyseat.games.cards.checks import check_turns
from emptyseat.games.cards.pack import each
from emptyseat.games.cards.tricks import Knowledge, walk_tricks

PACK = Pack("Q K A")
PLAIN = Ranking(PACK)


def cards(names):
    return PACK.mask(names.split())


def plays(names, leader=0):
    return [((leader + place) % 3, name) for place, name in enumerate(names.split())]


def seen_by_seat_1(hand, tricks, trick):
    return SimpleNamespace(seat=1, hand=hand.split(), tricks=tricks, trick=trick)


def walk(view):
    """Three seats were dealt three cards each, and AS lies face up on the rest."""
    return walk_tricks(view, PLAIN, [3, 3, 3, 3], [0, 0, 0, cards("AS")], [PACK.all] * 4)


def test_the_best_card_of_the_suit_led_wins_unless_it_is_trumped():
    assert PLAIN.winning(plays("QC AH KC")) == (2, "KC")
    assert Ranking(PACK, ["AH", "QH"]).winning(plays("AC AH QH")) == (2, "QH")


def test_a_trump_leaves_its_printed_suit():
    ranking = Ranking(PACK, ["QC"])
    assert ranking.playable(cards("QC KC AD"), plays("AC")) == cards("KC")
    assert ranking.playable(cards("QC AD"), plays("AC")) == cards("QC AD")


@pytest.mark.parametrize("ranking", [PLAIN, *RANKINGS, TAROT])
def test_a_card_is_ruled_out_just_when_holding_it_would_have_forbidden_the_play(ranking):
    chance, pack = random.Random(0), ranking.pack
    for _ in range(200):
        trick = list(enumerate(chance.sample(pack.names, 3)))
        ruled_out = 0
        for seat, mask in ranking.rules_out(trick):
            ruled_out |= mask if seat == 2 else 0
        played = pack.mask([trick[2][1]])
        for card in each(pack.all & ~pack.mask(name for _, name in trick)):
            forbids = not ranking.playable(played | 1 << card, trick[:2]) & played
            assert forbids == bool(ruled_out >> card & 1), (trick, pack.names[card])


def test_walking_the_tricks_finds_voids_and_counts_the_unseen_cards():
    knowledge = walk(seen_by_seat_1("KD AD", [plays("KC QC QH")], plays("QD")))
    assert knowledge.unseen == cards("AC KH AH QS KS")
    assert knowledge.counts == [1, 0, 2, 2]
    assert knowledge.may_hold(2) == cards("KH AH QS KS")
    assert knowledge.played == [cards("KC QD"), cards("QC"), cards("QH"), 0]
    assert knowledge.known == [0, cards("KD AD"), 0, cards("AS")]


@pytest.mark.parametrize(
    ("hand", "trick", "field"), [("AC AD", "QD", "hand"), ("KD", "QD AC", "trick")]
)
def test_a_revoke_is_refused(hand, trick, field):
    with pytest.raises(BadView) as refusal:
        walk(seen_by_seat_1(hand, [plays("KC QH QC")], plays(trick)))
    assert refusal.value.field == field


def test_the_winner_of_each_trick_leads_to_the_next():
    view = seen_by_seat_1("", [plays("QC QH KC")], plays("QD KD", leader=2))
    assert check_turns(view, PLAIN, [0, 1, 2], leader=0) == [2, 1]
    with pytest.raises(BadView, match="tricks"):
        check_turns(view, PLAIN, [0, 1, 2], leader=1)


def test_seats_that_could_each_be_dealt_alone_may_need_too_many_cards_together():
    clubs, unseen = cards("QC KC AC"), cards("QC KC AC QS KS")
    assert not Knowledge(unseen, [2, 2, 1], [clubs, clubs, unseen], [], []).can_be_dealt()
    assert Knowledge(unseen, [2, 2, 1], [clubs, clubs | cards("QS"), unseen], [], []).can_be_dealt()

from emptyseat.games import Chance
from emptyseat.games.match import seeded
from emptyseat.games.rolls_ahead import RollsAhead


def test_a_thousand_rolls_are_the_seeds_and_take_few_calls():
    shuffle, ahead, calls = seeded(bytes(32), [b""]), RollsAhead(6), 0
    for number in range(1000):
        calls += bool(wanted := ahead.wanted(number))
        for each in wanted:
            ahead.keep(each, shuffle(each, 6))
        assert ahead.take(number, Chance(6)) == shuffle(number, 6)
    assert calls == 32


def test_a_roll_in_hand_is_no_use_for_a_deal():
    ahead = RollsAhead(6)
    ahead.keep(0, range(6))
    assert ahead.take(0, Chance(52, new_round=True)) is None

import pytest

from emptyseat.bots import Decision, first_habit


def lead_the_ace(hand):
    return 12 if 12 in hand else None


def lead_low(hand):
    return min(hand)


def test_the_first_habit_that_applies_decides_even_if_its_card_is_number_0():
    habits = [lead_the_ace, lead_low]
    assert first_habit(habits, [0, 12]) == Decision("12", "lead_the_ace")
    assert first_habit(habits, [0, 3], spell="234".__getitem__) == Decision("2", "lead_low")


def test_habits_that_leave_a_turn_uncovered_say_so():
    with pytest.raises(LookupError, match="no habit applies"):
        first_habit([lead_the_ace], [3])


def test_a_habit_whose_move_is_not_allowed_gives_way_to_the_next():
    habits, hand = [lead_the_ace, lead_low], [0, 3, 12]
    assert first_habit(habits, hand, legal=["3", "0"]) == Decision("0", "lead_low")
    assert first_habit(habits, hand, legal=["3"]) == Decision("3", "take_what_is_allowed")

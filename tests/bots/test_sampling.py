import pytest

from emptyseat.bots import sample_hands
from emptyseat.games import BadView, Knowledge


def knowledge(allowed):
    """Seat 0 sees its own card and one of seat 1's. Three more are unseen."""
    return Knowledge(0b11100, [0, 1, 2], allowed, known=[0b01, 0b10, 0], played=[0, 0, 0])


def test_each_deal_that_fits_comes_up_with_the_known_cards_in_place():
    deals = {tuple(sample_hands(knowledge([0, 0b01100, 0b11100]), seed)) for seed in range(20)}
    assert deals == {(0b01, 0b00110, 0b11000), (0b01, 0b01010, 0b10100)}


def test_knowledge_that_no_deal_fits_is_a_bad_view():
    with pytest.raises(BadView, match="no deal"):
        sample_hands(knowledge([0, 0b00100, 0b01100]), 0)

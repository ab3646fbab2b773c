"""The conformance suite, tried on Thulla with one fault added at a time."""

import pytest
from msgspec.structs import replace

from emptyseat.builtin.thulla import Thulla
from emptyseat.builtin.thulla.cards import PACK
from emptyseat.builtin.thulla.rules import ThullaState
from emptyseat.games import Event, IllegalMove
from emptyseat.testing import Setup, conformance


class ShowsTheNextHand(ThullaState):
    def view(self, seat):
        return replace(super().view(seat), waste=PACK.show(self.hands[(seat + 1) % self.seats]))


class LeaksOneBit(ThullaState):
    def view(self, seat):
        clubs = self.hands[(seat + 1) % self.seats] & PACK.suits[0]
        return replace(super().view(seat), pickups=clubs.bit_count() % 2)


class LeaksInAnEvent(ThullaState):
    def events(self):
        return [Event("hint", "A hint.", cards=PACK.show(self.hands[0])[:1])]


class HidesNothingFromTheKit(ThullaState):
    def unseen(self, seat):
        return []


class CountsRefusedMoves(ThullaState):
    def play(self, move):
        try:
            return super().play(move)
        except IllegalMove:
            self.pickups += 1
            raise


@pytest.mark.parametrize(
    ("state", "check", "complaint"),
    [
        (ShowsTheNextHand, conformance.hidden_cards_never_change_a_view, "can tell"),
        (LeaksOneBit, conformance.hidden_cards_never_change_a_view, "can tell"),
        (LeaksInAnEvent, conformance.hidden_cards_never_change_a_view, "can tell"),
        (HidesNothingFromTheKit, conformance.hidden_cards_never_change_a_view, "no two deals"),
        (CountsRefusedMoves, conformance.a_refused_move_changes_nothing, "changed the match"),
    ],
)
def test_a_faulty_game_is_caught(state, check, complaint):
    class Faulty(Thulla):
        def start(self, seats, options):
            return state(seats, options)

    with pytest.raises(AssertionError, match=complaint):
        check(Setup(Faulty(), 4))

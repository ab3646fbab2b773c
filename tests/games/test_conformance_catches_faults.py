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


class ShowsSpectatorsAHand(ThullaState):
    def public_view(self):
        return replace(super().public_view(), hand=PACK.show(self.hands[-1]))


class LeaksOnlyInTheDeal(ThullaState):
    """A spectator who catches up is told of past events too."""

    def events(self):
        return super().events() if self.moves else [Event("deal", "", cards=self.view(0).hand)]


class LeaksOnlyDuringAHandCall(ThullaState):
    def public_view(self):
        hand = () if self.caller is None else self.view(self.caller).hand
        return replace(super().public_view(), hand=hand)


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
        (ShowsSpectatorsAHand, conformance.hidden_cards_never_show_to_a_spectator, "can tell"),
        (LeaksOnlyInTheDeal, conformance.hidden_cards_never_show_to_a_spectator, "can tell"),
        (LeaksOnlyDuringAHandCall, conformance.hidden_cards_never_show_to_a_spectator, "can tell"),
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

"""The conformance suite, tried on Thulla and Hearts with one fault added at a time."""

from itertools import count

import pytest
from hearts.game import Hearts
from hearts.rules import HeartsState
from hearts.view import knowledge_of
from msgspec.structs import replace

from emptyseat.bots import Bot, Decision, sample_hands
from emptyseat.builtin.thulla import Thulla
from emptyseat.builtin.thulla.cards import PACK
from emptyseat.builtin.thulla.rules import ThullaState
from emptyseat.games import Event, IllegalMove
from emptyseat.testing import Setup, conformance

CALLS = count()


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


class NamesNoRule(ThullaState):
    def play(self, move):
        try:
            return super().play(move)
        except IllegalMove as error:
            raise IllegalMove(str(error)) from None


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
        (NamesNoRule, conformance.a_refused_move_changes_nothing, "`rule_ids` lacks"),
        (CountsRefusedMoves, conformance.a_refused_move_changes_nothing, "changed the match"),
    ],
)
def test_a_faulty_game_is_caught(state, check, complaint):
    class Faulty(Thulla):
        def start(self, seats, options):
            return state(seats, options)

    with pytest.raises(AssertionError, match=complaint):
        check(Setup(Faulty(), 4))


@pytest.mark.parametrize(
    ("kinds", "complaint"),
    [
        ({"deal": None}, "`event_kinds` lacks 'card'"),
        (dict.fromkeys(Thulla.event_kinds, dict), "the detail of 'deal' is not of its declared"),
    ],
)
def test_an_event_that_is_not_as_declared_is_caught(kinds, complaint):
    class Faulty(Thulla):
        event_kinds = kinds

    with pytest.raises(AssertionError, match=complaint):
        conformance.events_are_as_declared(Setup(Faulty(), 4))


@pytest.mark.parametrize(
    ("option", "complaint"), [("dealer", "no such option"), ("hand_call", "couldn't move")]
)
def test_a_first_seat_option_that_names_no_seat_is_caught(option, complaint):
    class Faulty(Thulla):
        first_seat_option = option

    with pytest.raises(AssertionError, match=complaint):
        conformance.any_seat_can_be_first(Setup(Faulty(), 4))


def forgets_the_scores(state, view, entropy):
    state.totals = (0, 0, 0, 0)


def ignores_voids(state, view, entropy):
    state.hands = sample_hands(knowledge_of(view)._replace(allowed=[PACK.all] * 4), entropy)


def ignores_the_entropy(state, view, entropy):
    state.hands = sample_hands(knowledge_of(view), 0)


def has_chance_of_its_own(state, view, entropy):
    state.hands = sample_hands(knowledge_of(view), next(CALLS))


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        (forgets_the_scores, "shows another `scores`"),
        (ignores_voids, "led to a bad view.hand"),
        (ignores_the_entropy, "in only one way"),
        (has_chance_of_its_own, "same entropy gave another"),
    ],
)
def test_a_faulty_sample_state_is_caught(fault, complaint):
    class Faulty(Hearts):
        def sample_state(self, view, entropy):
            state = super().sample_state(view, entropy)
            fault(state, view, entropy)
            return state

    with pytest.raises(AssertionError, match=complaint):
        conformance.a_sampled_state_fits_its_view(Setup(Faulty(), 4, matches=1))


def test_a_bot_that_works_out_its_own_legal_moves_is_caught():
    def follow_low(view, ask):
        led = [card for card in view.hand if view.trick and card[-1] == view.trick[0][1][-1]]
        return Decision((led or view.legal)[0], "follow_low")

    with pytest.raises(AssertionError, match="is not one of"):
        conformance.check_partial_legal(Bot("thulla", "low", follow_low), Setup(Thulla(), 4))


class ShowsWhoHasPassed(HeartsState):
    def view(self, seat):
        return replace(super().view(seat), taken=tuple(map(int.bit_count, self.passed)))


class TellsThePassedCard(HeartsState):
    def events(self):
        return [Event("pass", "", cards=PACK.show(self.passed[0]))]


class MiscountsThePasses(HeartsState):
    def together(self):
        return sorted(set(super().together()))


class LeavesOutTheMover(HeartsState):
    def together(self):
        return [seat for seat in super().together() if seat != self.to_move]


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (ShowsWhoHasPassed, "sees otherwise in its turn"),
        (TellsThePassedCard, "shows before every seat has chosen"),
        (MiscountsThePasses, "didn't move as `together` said"),
        (LeavesOutTheMover, "must begin with the seat to move"),
    ],
)
def test_a_fault_in_moves_at_the_same_time_is_caught(rules, complaint):
    class Faulty(Hearts):
        def start(self, seats, options):
            return rules()

    with pytest.raises(AssertionError, match=complaint):
        conformance.moves_at_the_same_time_are_sealed(Setup(Faulty(), 4, matches=1))

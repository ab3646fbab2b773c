from statistics import mean

from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.bots.deals_kernel import Deals
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.testing import positions
from tests.builtin.euchre.tables import holding

HEARTS = RANKINGS[2].trumps


def sampled(view, count):
    deals = Deals(view, 7, TUNING)
    for sample in range(count):
        deals.draw(sample)
        yield deals.hands


def shown_voids(view):
    """Each seat that failed to follow, with that suit's cards."""
    for trick in filter(None, (*view.tricks, view.trick)):
        led = RANKINGS["CDHS".index(view.trump)].led(trick)
        yield from ((seat, led) for seat, card in trick if not PACK.mask([card]) & led)


def test_no_sampled_deal_contradicts_its_view():
    for seed in range(20):
        for match in positions(GAME, seed):
            state = match.state
            if state.finished:
                break
            view = state.view(state.to_move)
            unseen = PACK.mask(state.unseen(view.seat))
            for hands in sampled(view, 4):
                assert sum(hands).bit_count() == sum(hand.bit_count() for hand in hands)
                assert hands[view.seat] == state.hands[view.seat]
                for hand, real in zip(hands, state.hands, strict=True):
                    assert hand.bit_count() == real.bit_count()
                    assert hand & ~unseen == real & ~unseen  # The upcard, above all.
                assert not any(hands[seat] & suit for seat, suit in shown_voids(view))


def trumps_with(seat, after):
    view = holding("AS KS 9C 10C 10D", up="9H", after=after)
    return mean((hands[seat] & HEARTS).bit_count() for hands in sampled(view, 300))


def test_a_seat_is_dealt_more_trumps_the_more_it_bid():
    passed = trumps_with(2, "pass pass pass order, discard 9D")
    ordered = trumps_with(2, "pass pass order, discard 9D")
    assert ordered > passed + 0.75
    with_partner = trumps_with(3, "pass pass pass order, discard 9D")
    alone = trumps_with(3, "pass pass pass order alone, discard 9D")
    assert alone > with_partner + 0.5


def test_a_partner_who_sits_out_takes_trumps_out_of_play():
    assert trumps_with(1, "pass pass pass order alone, discard 9D") > 0.5


def test_a_seat_that_let_an_opponent_win_is_seldom_dealt_a_card_that_would_have_won():
    view = holding("9C 10C 10D JH", up="9H", after="order, discard 9D, KS 9S 10S JS")
    ace = PACK.mask(["AS"])
    with_each = [sum(bool(hands[seat] & ace) for hands in sampled(view, 300)) for seat in (1, 2)]
    assert with_each[0] < with_each[1] / 2

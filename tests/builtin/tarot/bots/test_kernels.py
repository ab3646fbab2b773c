"""The kernels repeat the rules for speed. These tests hold them to the referee."""

from copy import copy
from itertools import islice

import msgspec
import pytest

from benchmarks.uncompiled import uncompiled
from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.bots import trials_kernel
from emptyseat.builtin.tarot.bots.beliefs import form_beliefs
from emptyseat.builtin.tarot.bots.deals_kernel import Deals
from emptyseat.builtin.tarot.bots.endgame_kernel import solve
from emptyseat.builtin.tarot.bots.playout_kernel import usual_card
from emptyseat.builtin.tarot.bots.table_kernel import TarotTable
from emptyseat.builtin.tarot.cards import PACK, PETIT, PLAIN, RANKS, TRUMPS, has_bare_petit
from emptyseat.builtin.tarot.knowledge import knowledge_of
from emptyseat.builtin.tarot.scoring import handful_bonus
from emptyseat.builtin.tarot.view import MULTIPLIER
from emptyseat.games import Deal, Record, replay
from emptyseat.testing import positions
from tests.builtin.tarot.tables import tarot
from tests.support import cases


def plays_of(state):
    return [play for trick in (*state.tricks, state.trick) for play in trick]


def kernel_table(state):
    """The referee's hand as it stood before the first card."""
    leader = state.taker if state.slam else (state.dealer + 1) % state.seats
    table = TarotTable(state.seats, leader, handful_bonus(state.handfuls), state.slam)
    places = [*state.hands, state.chien | state.discards]
    for seat, name in plays_of(state):
        places[seat] |= PACK.mask([name])
    for place, cards in enumerate(places):
        table.give(place, cards & PLAIN, cards >> PETIT)
    table.call(state.taker, -1 if state.called is None else state.called)
    table.start(MULTIPLIER[state.contract], state.contract != "garde-contre", 0)
    return table


def caught_up(state):
    table = kernel_table(state)
    for _, name in plays_of(state):
        table.play(PACK.index[name])
    return table


def kernel_scores(state):
    table = caught_up(state)
    return [table.unit() * table.share(seat) for seat in range(state.seats)]


def random_hand(seed, seats):
    """Its positions, once the play has begun."""
    states = (match.state for match in positions(GAME, seed, seats, {"hands": 1}))
    return (state for state in states if state.phase == "play" or state.finished)


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_the_kernel_offers_the_referees_cards_and_reaches_its_scores(seats):
    for seed in range(40):
        for state in random_hand(seed, seats):
            if state.finished:
                assert kernel_scores(state) == state.scores()
                continue
            table = caught_up(state)
            offered = sum(table.options(suit) << suit * RANKS for suit in range(6))
            assert table.mover == state.to_move
            assert PACK.show(offered) == tuple(move for move in state.legal() if " " not in move)
            assert offered >> usual_card(table) & 1


@pytest.mark.parametrize("case", [c for c in cases("tarot.jsonl") if "scores" in c["expect"]])
def test_the_kernel_scores_the_known_slams_and_excuses(case):
    state = replay(msgspec.convert(case["record"], Record)).state
    assert kernel_scores(state) == case["expect"]["scores"]


@pytest.mark.parametrize("bids", ["garde-contre no-slam", "pass garde-contre no-slam"])
def test_the_kernel_leaves_a_last_excuse_with_a_side_that_won_no_trick(bids):
    state = tarot("4-21T", "EX 1-3T", "", "", after=bids).play_by_default().state
    assert state.tricks[-1][1] == (1, "EX")
    assert kernel_scores(state) == state.scores()


def minimax(state):
    if state.finished:
        return state.sheets[0].unit
    units = []
    for move in state.legal():
        after = copy(state)
        after.hands = list(state.hands)
        after.play(move)
        units.append(minimax(after))
    return max(units) if state.to_move in (state.taker, state.partner) else min(units)


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_the_solver_agrees_with_trying_every_card_at_the_referee(seats):
    for seed in range(10):
        state = next(s for s in random_hand(seed, seats) if sum(s.hands).bit_count() == 12)
        assert solve(caught_up(state)) == minimax(state)


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_the_kernels_give_the_same_totals_as_plain_python_where_a_bad_index_would_raise(seats):
    plain = uncompiled(trials_kernel.__name__)
    for state in islice(random_hand(seats, seats), 0, 70, 11):
        view = state.view(state.to_move)
        beliefs = form_beliefs(view, knowledge_of(view))
        cards = [PACK.index[move] for move in view.legal if move in PACK.index][:2]
        exact = len(view.hand) <= 3
        ours, theirs = (k.CardTrials(view, beliefs, 1, exact) for k in (trials_kernel, plain))
        assert ours.totals(cards, 0, 3) == theirs.totals(cards, 0, 3)


def samples(view, count):
    deals = Deals(form_beliefs(view, knowledge_of(view)), entropy=1)
    for sample in range(count):
        deals.draw(sample)
        yield deals.hands()


def retold(view, places):
    """The record of a sampled deal, with the moves that the view tells of."""
    *hands, aside = places
    moves = [*view.bids, *([f"call {view.called}"] if view.called else [])]
    if view.chien:
        moves += [f"discard {name}" for name in PACK.show(aside)]
        hands[view.taker] ^= aside ^ PACK.mask(view.chien)
        aside = PACK.mask(view.chien)
    moves.append("slam" if view.slam else "no-slam")
    shown = {
        seat: " ".join(("handful", *cards)) for seat, cards in enumerate(view.handfuls) if cards
    }
    for seat, name in plays_of(view):
        moves += [shown.pop(seat), name] if seat in shown else [name]
    deal = Deal([list(PACK.show(hand)) for hand in hands], list(PACK.show(aside)))
    options = msgspec.to_builtins(view.options)
    return Record(game="tarot", options=options, deals=[deal], moves=[*moves, *shown.values()])


def revealing_views():
    """With a turned chien, a called queen, a discarded trump and handfuls, among other things."""
    for case in cases("tarot.jsonl"):
        record = msgspec.convert(case["record"], Record)
        for length in range(14, len(record.moves) if "scores" in case["expect"] else 0, 9):
            state = replay(msgspec.structs.replace(record, moves=record.moves[:length])).state
            yield state.view(state.to_move)
    yield (
        tarot("2-8T EX", "", "", "", "", after="garde-contre call KH no-slam")
        .play("handful 2-8T EX, 2T")
        .view
    )
    at_three = tarot("2-14T", "1T 15T ...", "", after="pass garde pass")
    at_three.play_by_default(until=lambda view: view.phase == "play").play("handful 2-14T")
    for tricks in range(1, 24, 4):
        yield at_three.play_by_default(until=lambda view, n=tricks: len(view.tricks) == n).view


def test_every_sampled_deal_would_have_given_the_same_view():
    compared = 0
    for view in revealing_views():
        for places in samples(view, 3):
            record = retold(view, places)
            if not any(has_bare_petit(PACK.mask(hand)) for hand in record.deals[0].hands):
                assert replay(record).state.view(view.seat) == view
                compared += 1
    assert compared > 200


def test_the_kernels_have_room_for_the_longest_hand():
    view = tarot("", "", "", after="garde-contre no-slam").view
    beliefs = form_beliefs(view, knowledge_of(view))
    cards = [PACK.index[name] for name in view.hand]
    kernels = (trials_kernel, uncompiled(trials_kernel.__name__))
    ours, theirs = (k.CardTrials(view, beliefs, 1, False).totals(cards, 0, 1) for k in kernels)
    assert ours == theirs
    assert len(ours) == 24


def test_samples_give_a_bidder_more_trumps_than_a_seat_that_passed():
    view = tarot("", "", "", "", after="pass garde").view
    dealt = list(samples(view, 200))
    passer, bidder = (sum((hands[s] & TRUMPS).bit_count() for hands in dealt) for s in (0, 1))
    assert bidder - passer > len(dealt)

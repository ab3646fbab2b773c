import random
from concurrent.futures import ThreadPoolExecutor
from math import comb

import pytest

from benchmarks.uncompiled import uncompiled
from emptyseat.bots import Ask
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.builtin.thulla.bots.expert import expert
from emptyseat.builtin.thulla.bots.expert_kernel import Playouts
from emptyseat.builtin.thulla.bots.hard import hard
from emptyseat.builtin.thulla.bots.table_kernel import MOVES, ThullaTable
from emptyseat.builtin.thulla.bots.tuning import TUNING
from emptyseat.builtin.thulla.cards import PACK
from emptyseat.builtin.thulla.knowledge import knowledge_of
from emptyseat.games import find_game
from emptyseat.games.cards.pack import each
from emptyseat.testing import positions
from tests.builtin.thulla.tables import thulla

GAME = find_game("thulla")
TABLES = [(seats, rule) for seats in GAME.seat_counts for rule in ("away", "draw")]


def views(seats, empty_lead, seed=0):
    for match in positions(GAME, seed, seats, {"empty_lead": empty_lead}):
        if match.state.to_move is not None and match.state.caller is None:
            yield match.state.view(match.state.to_move)


def open_table(state):
    table = ThullaTable(state.view(state.to_move))
    table.hand = [*state.hands, *[0] * (6 - state.seats)]
    return table


def play_both(state, table, move, rng):
    table.play(MOVES.index(move), rng)
    state.play(move)
    if state.caller is not None:
        state.play("accept")
    if state.chance:
        drawable = state.waste & ~PACK.mask(card for _, card in state.last_trick)
        state.shuffled([list(each(drawable)).index(*each(state.waste & ~table.waste))])


def assert_alike(state, table):
    if state.finished:
        assert table.loser == state.loser
        return
    view, seats = state.view(state.to_move), state.seats
    assert (table.loser, table.to_move, table.waste) == (-1, view.seat, state.waste)
    assert (table.hand[:seats], table.known[:seats]) == (state.hands, state.known)
    assert (table.lacks[:seats], table.away[:seats]) == (state.lacks, state.away)
    assert (tuple(table.count[:seats]), table.pickups) == (view.counts, view.pickups)
    assert PACK.show(table.playable()) + ("call",) * table.may_call() == view.legal


@pytest.mark.parametrize(("seats", "empty_lead"), TABLES)
def test_the_kernel_keeps_the_referees_rules_from_any_position(seats, empty_lead):
    for seed in range(30):
        chance, rng = random.Random(seed), Rng(seed)
        for match in positions(GAME, seed, seats, {"empty_lead": empty_lead}):
            if match.state.caller is None and chance.random() < 0.05:
                break
        state = match.state
        if state.finished:
            continue
        if seed % 3 == 0:
            state.moves = chance.randrange(970, 1000)
        table = open_table(state)
        while not state.finished:
            play_both(state, table, chance.choice(state.legal()), rng)
            assert_alike(state, table)


def test_a_card_about_to_be_drawn_at_the_move_limit_counts_for_nothing():
    state = thulla("AS", "2S 2D", empty_lead="draw", after="AS").state
    state.moves = 999
    table = open_table(state)
    play_both(state, table, "2S", Rng())
    assert table.loser == state.loser == 1


def cost_by_the_manual(view, card):
    """Hard's formula as hard.py gives it, with no thought for speed."""
    unseen, hidden, allowed, *_ = knowledge_of(view)
    seats, hand = len(view.counts), PACK.mask(view.hand)
    pile = PACK.mask(name for _, name in view.trick)
    opponents = [
        s % seats for s in range(view.seat + 1, view.seat + seats) if view.counts[s % seats]
    ]

    def none(j, cards):
        pool = unseen & allowed[j]
        if PACK.mask(view.known[j]) & cards:
            return 0
        return comb((pool & ~cards).bit_count(), hidden[j]) / comb(pool.bit_count(), hidden[j])

    def pick_and_win(card, followers, on_the_table):
        suit, alive, pick = PACK.suits[card // 13], 1, 0
        below = suit & (1 << card) - 1
        for size, j in enumerate(followers, start=on_the_table + 2):
            pick += alive * none(j, suit) * (6 + size)
            alive *= 0.65 * (1 - none(j, below)) + 0.35 * (none(j, suit - below) - none(j, suit))
        return pick, alive

    rivals = list(each(PACK.suits[card // 13] & ~hand & ~pile & ~PACK.mask(view.waste)))
    danger = sum(rival < card for rival in rivals) / len(rivals) if rivals else 1
    if view.first_trick or (pile and not pile & PACK.suits[card // 13]):
        return -danger
    followers = [j for j in opponents if j not in dict(view.trick)]
    pick, win = (0, 0) if pile >> card else pick_and_win(card, followers, len(view.trick))
    leads = [min(each(kept)) for suit in PACK.suits if (kept := suit & hand - (1 << card))]
    lead_cost = min(
        (pick_and_win(lead, opponents, 0)[0] for lead in leads),
        default=8 * (view.options.empty_lead == "draw"),
    )
    return pick + 0.7 * win * lead_cost - 3 * (52 - len(view.waste)) / 52 * danger


@pytest.mark.parametrize(("seats", "empty_lead"), TABLES)
def test_hard_weighs_each_card_by_its_formula(seats, empty_lead):
    for view in views(seats, empty_lead):
        decision = hard(view, Ask())
        costs = [cost_by_the_manual(view, PACK.index[c.move]) for c in decision.candidates]
        assert [-candidate.value for candidate in decision.candidates] == pytest.approx(costs)
        cards = [PACK.index[move] for move in view.legal if move != "call"]
        assert costs[0] == pytest.approx(min(cost_by_the_manual(view, card) for card in cards))
        assert decision.move in (decision.candidates[0].move, "call")


@pytest.mark.parametrize(("seats", "empty_lead"), [(2, "draw"), (4, "away"), (6, "draw")])
def test_the_uncompiled_kernels_play_out_alike(seats, empty_lead):
    plain = uncompiled("emptyseat.builtin.thulla.bots.expert_kernel").Playouts
    for view in list(views(seats, empty_lead))[10::25]:
        moves = [MOVES.index(move) for move in view.legal[-3:]]
        compiled = Playouts(view, 7, TUNING).losses(moves, 0, 2)
        assert plain(view, 7, TUNING).losses(moves, 0, 2) == compiled


def test_the_size_of_batches_changes_no_total():
    view = list(views(4, "draw"))[20]
    moves, playouts = [MOVES.index(view.legal[0])], Playouts(view, 1, TUNING)
    apart = playouts.losses(moves, 0, 15)[0] + playouts.losses(moves, 15, 25)[0]
    assert playouts.losses(moves, 0, 40) == [apart]


def test_threads_searching_at_once_answer_as_one_would():
    some = list(views(4, "away"))[:24]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda view: expert(view, Ask()), some))
    assert together == [expert(view, Ask()) for view in some]

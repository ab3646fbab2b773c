"""Whole decisions and whole boards. `bench_carrom` measures the same things at length."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, pairwise

import msgspec
import pytest

from benchmarks.carrom_habits import errors, habits
from benchmarks.carrom_play import play_board, strokes_of
from benchmarks.uncompiled import uncompiled
from emptyseat.bots import Ask, Decision, bots_of
from emptyseat.builtin.carrom import GAME
from emptyseat.builtin.carrom.bots import aim_kernel, hand
from emptyseat.builtin.carrom.bots.hand import Hand
from emptyseat.builtin.carrom.bots.master import master
from emptyseat.builtin.carrom.bots.players import CHARACTERS, LEVELS
from emptyseat.builtin.carrom.bots.shot import Shot
from tests.builtin.carrom.staging import PHYSICS, table
from tests.strength import assert_more_often, one_among

BOTS = bots_of("carrom")
LONG_POT = Shot("pot", 0, 20, 150, coin=(0, 0), approach=45, run=45)
OPEN = {"white": [(12, 10), (-12, 10), (0, 5)], "black": [(-33, -20)]}


def measured(level, **settings):
    """The errors of 2,000 plays of one long pot."""
    moves = (hand.play(LONG_POT, level, Ask(turn=turn, **settings), PHYSICS) for turn in count())
    return errors((Decision(move, "", (LONG_POT.candidate(0),)) for move in moves), 2000)


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_the_measured_errors_are_the_levels_own(level):
    assert measured(level) == pytest.approx((level.aim_error, level.power_error), rel=0.05)


@pytest.mark.parametrize(
    ("settings", "scale"), [({"form": -1}, 1.35), ({"form": 1}, 0.65), ({"humanlike": True}, 1.5)]
)
def test_form_and_a_humanlike_hand_scale_the_errors(settings, scale):
    usual = measured(LEVELS["hard"])
    scaled = pytest.approx((scale * usual.aim, scale * usual.power), rel=0.001)
    assert measured(LEVELS["hard"], **settings) == scaled


def test_a_hand_is_steadier_near_a_pocket_and_human_only_on_long_pots():
    plain, human = Hand(LEVELS["hard"]), Hand(LEVELS["hard"], humanlike=True)
    short = LONG_POT._replace(approach=20, run=7)
    assert plain.spread(short) == human.spread(short) == pytest.approx((0.375, 0.03))


@pytest.mark.parametrize("level", [*LEVELS, "master"])  # Form moves a rated bot's rating too.
def test_form_and_a_humanlike_hand_leave_the_chosen_shot_the_same(level):
    view = table(**OPEN).view(0)
    asks = Ask(), Ask(form=-1), Ask(form=1, humanlike=True)
    decisions = [BOTS[level].choose(view, ask) for ask in asks]
    assert decisions[0].candidates == decisions[1].candidates == decisions[2].candidates
    assert len({decision.move for decision in decisions}) == 3


@pytest.mark.parametrize(
    ("weaker", "stronger", "boards"),
    [*((*pair, 50) for pair in pairwise(LEVELS)), ("expert", "master", 16)],
)
def test_each_level_beats_the_one_below(weaker, stronger, boards):
    assert_more_often(one_among(GAME, stronger, weaker, 2, boards).win_rate, 1 / 2, boards)


def test_rani_hits_harder_and_zara_cuts_finer_than_vikram():
    rani, vikram, zara = (habits("hard", name, 10) for name in ("rani", "vikram", "zara"))
    assert rani.power > vikram.power
    assert zara.cut > vikram.cut


@pytest.mark.parametrize("character", CHARACTERS)
def test_four_bots_finish_tal_gach_on_another_games_board(character):
    physics = {"surface": 80, "baseline_reach": 20.0005, "full_power": 300, "friction": 0.05}
    names = [f"{level}:{character}" for level in LEVELS]
    strokes = list(play_board(names, 1, {"mode": "tal-gach", "physics": physics}))
    assert strokes[0].decision.reason == "break_the_tower"
    assert max(strokes[-1].after.scores) >= 160


def test_master_comes_off_the_frame_for_a_coin_that_has_no_direct_pot():
    position = {"white": [(0, 15)], "black": [(x, 0) for x in (-15, -10, -5, 0, 5, 10, 15)]}
    assert BOTS["expert"].choose(table(**position).view(0), Ask()).reason == "scatter"
    wins = 0
    for entropy in range(5):
        state = table(**position)
        decision = BOTS["master"].choose(state.view(0), Ask(entropy=entropy))
        state.play(decision.move)
        wins += state.finished and decision.reason == "rebound_shot"
    assert wins >= 3


def test_master_thinks_for_as_long_as_its_budget_allows():
    view = table(**OPEN).view(0)
    for budget_ms in (5, 50):
        ticks = count()
        master(view, Ask(budget_ms=budget_ms), clock=lambda ticks=ticks: next(ticks) / 2000)
        assert next(ticks) / 2 == pytest.approx(budget_ms, abs=2)


@pytest.mark.parametrize("level", BOTS)
@pytest.mark.parametrize("position", [OPEN, {"options": {"mode": "tal-gach"}, "tower": True}])
def test_no_time_at_all_means_less_work_and_still_a_legal_move(level, position):
    state = table(**position)
    hurried, calm = (BOTS[level].choose(state.view(0), Ask(budget_ms=ms)) for ms in (0, None))
    assert len(hurried.candidates) < len(calm.candidates)
    assert state.play(hurried.move) == hurried.move


def test_a_winning_decision_survives_json():
    decision = BOTS["expert"].choose(table(white=[(25, 25)], black=[(-9, 9)]).view(0), Ask())
    sent = msgspec.json.decode(msgspec.json.encode(decision), type=Decision)
    assert (sent.reason, sent.candidates[0].value) == (
        "win_the_board",
        decision.candidates[0].value,
    )


def test_threads_get_the_answers_that_one_thread_gets():
    def decide(played):
        return BOTS["master"].choose(played.view, Ask())

    strokes = list(islice(strokes_of("easy"), 10, 16))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(decide, strokes)) == list(map(decide, strokes))


def test_the_aim_kernel_finds_the_same_pots_compiled_or_not():
    coins = next(islice(strokes_of("easy"), 10, None)).view.board.discs()
    found = []
    for kernel in (aim_kernel, uncompiled(aim_kernel.__name__)):
        aimer = kernel.Aimer(PHYSICS, 0.3)
        aimer.lay(coins, coins, 1)
        found.append(
            [aimer.lines(-1, -1), aimer.lines(1, -1), aimer.lines(-1, 1), aimer.best_leeways()]
        )
    assert all(found[0])
    assert found[0] == found[1]

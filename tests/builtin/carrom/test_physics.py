"""The simulator. `bench_carrom` runs the same audits on 10,000 strokes."""

import math
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise

import pytest

from benchmarks.carrom_audit import audit, same_uncompiled
from benchmarks.carrom_play import Sample, all_sorts, played_strokes
from benchmarks.carrom_pymunk import PymunkBoard, our_pots
from emptyseat.builtin.carrom.board import Board
from emptyseat.builtin.carrom.physics.measures import Physics
from emptyseat.builtin.carrom.physics.simulator import Simulator
from emptyseat.builtin.carrom.physics.table_kernel import CarromTable
from tests.builtin.carrom.staging import PHYSICS

BRAKING = 0.08 * 981
EXTREMES = {
    "standard": {},
    "dead": {"disc_restitution": 0.1, "frame_restitution": 0.1},
    "lively": {"disc_restitution": 1, "frame_restitution": 1, "friction": 0.04},
    "a heavy striker": {"striker_mass": 50, "coin_mass": 2, "disc_restitution": 0.3},
    "crowded": {"surface": 60, "coin_radius": 2, "striker_radius": 1, "baseline": 15},
}


def trace(striker, *coins):
    return Simulator(PHYSICS, Board(white=coins)).trace(striker)


@pytest.mark.parametrize("speed", [0.5, 30, 90])
def test_a_disc_stops_after_v_squared_over_twice_the_deceleration(speed):
    time, _, kind, x, y, _, _ = trace((0, -25, 0, speed))[-1]
    assert (kind, x) == ("stop", 0)
    assert (time, y + 25) == pytest.approx((speed / BRAKING, speed**2 / (2 * BRAKING)))


def test_a_head_on_collision_follows_momentum_and_restitution():
    _, striker, coin, *_ = trace((0, -25, 0, 200), (0, 0))
    arriving = math.sqrt(200**2 - 2 * BRAKING * (25 - 1.59 - 2.065))
    assert coin[6] == pytest.approx(arriving * 1.9 * 15 / 20.5)
    assert striker[6] == pytest.approx(arriving * (15 - 0.9 * 5.5) / 20.5)


def test_full_power_runs_an_empty_board_about_4_2_times():
    ys = [y for _, _, _, _, y, _, _ in trace((0, -25.26, 0, 400))]
    travelled = sum(abs(b - a) for a, b in pairwise(ys))
    assert travelled / (74 - 2 * 2.065) == pytest.approx(4.2, abs=0.1)


@pytest.mark.parametrize(("past_the_rim", "ending"), [(-0.01, "stop"), (0.01, "pocket")])
def test_a_disc_drops_when_its_centre_crosses_the_rim(past_the_rim, ending):
    way = 34.775 - 2.225 + past_the_rim
    assert trace((34.775, 0, 0, math.sqrt(2 * BRAKING * way)))[-1][2] == ending


@pytest.mark.parametrize("name", EXTREMES)
def test_energy_never_rises_and_discs_stay_apart_and_inside_the_frame(name):
    for sample in all_sorts(400 if name == "standard" else 40, EXTREMES[name]):
        found = audit(sample)
        assert found.energy_gain < 1e-12
        assert max(found.overlap, found.overrun, found.jump) < 1e-6


def test_a_row_of_touching_dead_coins_driven_into_the_frame_comes_to_rest():
    row = tuple((0, 37 - 1.59 - 3.18 * i) for i in range(9))
    found = audit(Sample(Physics(**EXTREMES["dead"]), Board(white=row), (0, -25, 0, 400)))
    assert found.energy_gain < 1e-12
    assert max(found.overlap, found.overrun) < 1e-6


def test_the_limit_on_events_ends_a_stroke_that_would_run_on_and_on():
    lively = Physics(disc_restitution=1, frame_restitution=1, friction=0.02, pocket_radius=2.065)
    path = Simulator(lively, Board()).trace((0, -25, 0, 1e6))
    assert len(path) == 2002
    assert path[-1][2] == "stop"


@pytest.mark.parametrize("name", ["standard", "dead"])
def test_the_kernel_gives_the_same_bits_compiled_or_not(name):
    assert all(map(same_uncompiled, all_sorts(100, EXTREMES[name])))


def test_pymunk_agrees_on_the_pots():
    strokes = list(islice(played_strokes(), 20))
    assert sum(bool(our_pots(each)) for each in strokes) >= 5
    assert sum(our_pots(each) == PymunkBoard(each).run(0.0001) for each in strokes) >= 17


@pytest.mark.parametrize("odd", [math.nan, math.inf, -1e308, 5e-324, 0])
def test_no_number_hangs_or_crashes_the_kernel(odd):
    for striker in ((odd, -25, 0, 300), (0, -25, odd, odd), (odd,) * 4, (0, -25, 0, 300)):
        assert len(trace(striker, (0, 0), (0, 0), (odd, 3), (odd, odd))) < 4100


def test_the_kernel_refuses_more_than_its_arrays_hold():
    with pytest.raises(ValueError, match="more coins"):
        CarromTable(PHYSICS, [(0, 0)] * 20, False)
    with pytest.raises(ValueError, match="more velocities"):
        CarromTable(PHYSICS, [(0, 0)], False).launch((0, -25, 0, 1), [(1, 1)] * 2)


def test_threads_do_not_disturb_each_other():
    def outcome(sample):
        return Simulator(sample.physics, sample.board).play(sample.striker)

    strokes = all_sorts(200)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, strokes)) == list(map(outcome, strokes))

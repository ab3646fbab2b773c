import sys
import time

import pytest

from emptyseat.client import EndNote, MoveNote, TableInfo
from emptyseat.tools.load.latencies import Latencies, Percentiles
from emptyseat.tools.load.recorder import bottleneck_warnings, growth
from emptyseat.tools.load.results import Generator
from emptyseat.tools.load.tally import Tally
from emptyseat.tools.load.usage import Meter
from emptyseat.tools.load.watch import Watch
from emptyseat.tools.stack.process import Process
from tests.rig import eventually

PAUSE = 10
TABLE = TableInfo(
    id="t",
    game="thulla",
    stage="playing",
    turn=0,
    seats=[],
    host=None,
    code=None,
    commitment="",
    hints=False,
    scores=None,
    closed=None,
)


@pytest.fixture
def tally():
    tally = Tally()
    tally.open_window()
    return tally


def test_percentiles_are_within_one_percent():
    latencies = Latencies()
    for ms in range(1, 1001):
        latencies.add(ms / 1000)
    found = latencies.percentiles()
    assert (found.p50, found.p99, found.p999) == pytest.approx((500, 990, 999), rel=0.01)


def test_a_latency_beyond_the_histogram_is_kept_as_its_longest():
    latencies = Latencies()
    latencies.add(10**6)
    assert latencies.percentiles().max == pytest.approx(3_600_000, rel=0.01)


def test_the_ramp_up_is_not_measured():
    tally = Tally()
    Watch(TABLE, PAUSE, tally).hear(
        MoveNote(table="t", turn=0, move="AS", level="hard", latency_ms=5)
    )
    assert (tally.moves, len(tally.latencies)) == (0, 0)


def test_a_move_that_was_due_in_the_window_is_timed_though_it_comes_after(tally):
    tally.close_window()
    tally.time_move("due before", 600)
    tally.time_move("due after", 0)
    assert list(tally.latencies_by_mover) == ["due before"]


def test_a_persons_move_is_timed_from_when_it_was_due(tally):
    Watch(TABLE, PAUSE, tally).played(0, "AS", due=time.monotonic() - 7)
    assert tally.latencies.percentiles().p50 >= 7000


def test_moves_count_once_even_if_their_notes_are_lost_or_late(tally):
    watch = Watch(TABLE, PAUSE, tally)
    watch.hear(MoveNote(table="t", turn=4, move="AS"))
    watch.hear(MoveNote(table="t", turn=2, move="KS"))
    watch.hear(EndNote(table="t", turn=9, scores=None, closed=None))
    assert (tally.moves, watch.done) == (9, True)


@pytest.mark.parametrize(
    ("turn", "latency_ms", "silence_seconds"),
    [(0, 50_000, 0), (1, 5, 40), (6, 5, 0)],
    ids=["the move's latency explains it", "the slow move's note is lost", "pauses explain it"],
)
def test_a_minute_of_silence_is_timed_unless_explained(tally, turn, latency_ms, silence_seconds):
    watch = Watch(TABLE, PAUSE, tally)
    watch.waiting_since = time.monotonic() - 60
    watch.hear(MoveNote(table="t", turn=turn, move="AS", level="hard", latency_ms=latency_ms))
    longest = tally.latencies_by_mover["thulla/silences"].percentiles().max / 1000
    assert longest == pytest.approx(silence_seconds, rel=0.2)


def test_a_bots_wait_for_an_animation_is_no_silence(tally):
    watch = Watch(TABLE, PAUSE, tally)
    watch.waiting_since = time.monotonic() - 60
    watch.hear(MoveNote(table="t", turn=0, move="AS", level="hard", latency_ms=5, shown_ms=55_000))
    assert "thulla/silences" not in tally.latencies_by_mover


def test_endless_causes_of_error_take_bounded_room(tally):
    for number in range(1000):
        tally.count_error(f"cause {number}")
    assert tally.errors.total() == 1000
    assert len(tally.errors) < 30


@pytest.mark.parametrize(
    ("memory", "grown"),
    [([10, 30, 50, 50, 50, 50, 50, 0, 50], 0), ([10, 20, 30, 40, 50, 60, 70, 80, 90], 30)],
    ids=["warm-up and a restart are flat", "a leak is not"],
)
def test_memory_growth(memory, grown):
    assert growth([{"dealer": mb} for mb in memory]) == {"dealer": grown}


@pytest.mark.parametrize(
    ("cores", "lag_ms", "sign"), [(0.95, 1, "95% of its one core"), (0.2, 400, "400 ms late")]
)
def test_a_busy_or_late_generator_warns(cores, lag_ms, sign):
    generator = Generator(cores=cores, lag_ms=Percentiles(1, lag_ms, lag_ms, lag_ms), rss_mb=50)
    [warning] = bottleneck_warnings(generator)
    assert sign in warning


def test_a_generator_at_ease_does_not_warn():
    assert not bottleneck_warnings(Generator(cores=0.3, lag_ms=Percentiles(1, 5, 9, 9), rss_mb=50))


async def test_a_killed_process_keeps_its_cpu_seconds(tmp_path):
    burn = "import time\nwhile time.process_time() < 0.2: pass\ntime.sleep(100)"
    process = Process("dealer-0", [sys.executable, "-c", burn], {}, tmp_path / "log", "")
    meter = Meter({process.name: process})
    for total in (0.17, 0.34):
        process.start()
        try:
            await eventually(lambda total=total: meter.cpu_seconds()["dealer"] >= total)
        finally:
            process.kill()
    assert 0.34 <= meter.cpu_seconds()["dealer"] < 0.6
    assert meter.rss_mb() == {"dealer": 0}

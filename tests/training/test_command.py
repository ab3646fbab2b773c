import itertools
import signal
import subprocess
import sys
import time
from hashlib import sha256
from multiprocessing import active_children

import pytest

from emptyseat.bots import Ask, Bot, Decision, bots_of, find_bot, registry
from emptyseat.errors import BadInput
from emptyseat.games import find_game
from emptyseat.training import report
from emptyseat.training.run import Course, Stopped, train
from tests.support import run, run_json
from tests.training.toys import GOLF, NIM

LADDER = ["easy", "medium", "hard", "expert", "master", "rated"]


def test_a_run_writes_a_file_that_gives_the_game_a_ladder(tmp_path):
    told = run_json("train", "nim", "--rounds", 333, "--jobs", 1)
    assert (told["rounds"], told["levels"]) == (333, LADDER)
    assert told["cpu_seconds"] > 0
    assert [str(file) for file in tmp_path.iterdir()] == [told["file"]]
    met = [(each["level"], each["against"]) for each in told["contests"]]
    assert met == [*zip(LADDER[1:5], LADDER[:4], strict=True), ("random", "master")]
    assert [each["kind"] for each in told["moves"]] == ["take NUMBER"]
    assert list(bots_of("nim")) == ["random", *LADDER]
    rated, rating = find_bot("nim", "rated:1100")
    view = NIM.start(2, None).view(0)
    assert rated.choose(view, Ask(character=rating)).move in view.legal


def test_the_report_names_the_fields_that_could_not_be_used():
    shown = run("train", "nim", "--rounds", 50, "--jobs", 1).stdout
    assert "Not used: view.diary, as its text is hardly ever the same." in shown
    assert "Not used: view.photo, as it holds bytes." in shown


def test_a_slow_bot_of_the_games_own_does_not_hold_the_report_up(monkeypatch):
    def ponder(view, ask):
        now[0] += 3600
        return Decision(view.legal[0], "ponder")

    now = [0]
    monkeypatch.setattr(report, "monotonic", lambda: time.monotonic() + now[0])
    monkeypatch.setattr(registry, "_plugged_in", lambda: [Bot("nim", "slow", ponder)])
    *_, slow = run_json("train", "nim", "--rounds", 50, "--jobs", 1)["contests"]
    assert (slow["level"], slow["lead"]) == ("slow", None)


def test_a_run_by_the_clock_ends():
    assert run_json("train", "golf", "--minutes", 0.001, "--jobs", 1)["rounds"] > 0


def test_a_seed_gives_the_same_bytes_with_any_jobs_and_after_any_stop(tmp_path):
    def weights(folder, stop_at=None, **changes):
        course = Course(GOLF, tmp_path / folder, rounds=900, **changes)
        if stop_at:
            looks = itertools.count(1)
            with pytest.raises(Stopped):
                train(course, must_stop=lambda: next(looks) >= stop_at)
        train(course)
        return (course.folder / "golf.weights").read_bytes()

    assert weights("one") == weights("two", jobs=2) == weights("stopped", stop_at=3)
    assert weights("one") != weights("other", seed=1)


def test_a_save_has_the_cpu_time_of_every_job_so_far(tmp_path, at_each_save):
    others = set(active_children())
    saves = at_each_save(
        lambda trainer, spent: (set(active_children()) - others, spent.cpu_seconds), every_seconds=0
    )
    train(Course(GOLF, tmp_path, rounds=500, jobs=2))
    still_running, saved = zip(*saves, strict=True)
    assert 0 < saved[0] < saved[-1]
    assert not any(still_running)


def test_a_seed_gives_the_same_bytes_on_every_machine(tmp_path):
    """A change to the trainer may change this. One to the features needs a new format too."""
    train(Course(GOLF, tmp_path, rounds=500))
    assert sha256((tmp_path / "golf.weights").read_bytes()).hexdigest()[:12] == "6eec8ccd64dd"


def test_a_stopped_run_is_not_lost_to_a_different_one(tmp_path):
    with pytest.raises(Stopped):
        train(Course(GOLF, tmp_path, rounds=100), must_stop=lambda: True)
    with pytest.raises(BadInput, match=r"golf\.training is from a run with other"):
        train(Course(GOLF, tmp_path, rounds=100, seed=1))
    assert [file.name for file in tmp_path.iterdir()] == ["golf.training"]


def test_ctrl_c_saves_the_run(tmp_path):
    line = f"train thulla --seats 2 --rounds 3000 --jobs 2 --weights {tmp_path}".split()
    with subprocess.Popen([sys.executable, "-m", "emptyseat", *line], stderr=-1, text=True) as it:
        assert "against random play" in it.stderr.readline()
        it.send_signal(signal.SIGINT)
        assert "The same command goes on from here." in it.stderr.read()
    assert it.returncode == 130
    news = []
    with pytest.raises(Stopped):
        train(Course(find_game("thulla"), tmp_path, seats=[2]), news.append, lambda: True)
    assert 300 <= news[0].rounds < 3000


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("carrom", "carrom can't be trained: it lists no moves"),
        ("endless", "no round ended within 5,000 moves"),
        ("pointless", "no seat scored more than another"),
        ("forced", "it never lists two moves"),
        ("golf --seats 5", "can't be played with 5 seats"),
        ("golf --option wind=3", "unknown golf option 'wind'"),
        ("golf --minutes 1 --rounds 1", "not both"),
        ("golf --weights /dev/null/weights", "/dev/null/weights: Not a directory"),
    ],
)
def test_what_cannot_be_trained_is_refused_with_the_cause(line, cause, tmp_path):
    result = run("train", *line.split())
    assert (result.exit_code, cause in " ".join(result.stderr.split())) == (2, True), result.stderr
    assert not list(tmp_path.iterdir())

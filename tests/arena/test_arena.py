import os
import signal
import subprocess
import sys
from dataclasses import dataclass

import pytest
from msgspec.structs import replace

from emptyseat.arena import Arena, Player, run
from emptyseat.arena.results import Tally
from emptyseat.bots import Bot, Decision
from emptyseat.games import (
    BadInput,
    Chance,
    Game,
    Options,
    State,
    View,
    against_the_mean,
    find_game,
)
from tests import support


class BidState(State):
    """Hands without end, in which each seat in turn names its own points. Seat 0 starts 5 up."""

    def __init__(self, seats):
        self.points = [5] + [0] * (seats - 1)
        self.to_move, self.chance = None, Chance(1000, new_round=True)

    def shuffled(self, order):
        self.top_card, self.to_move, self.chance = order[0], 0, None

    def legal(self):
        return ("0", "1", "2")

    def play(self, move):
        self.points[self.to_move] += int(move)
        self.to_move += 1
        if self.to_move == len(self.points):
            self.to_move, self.chance = None, Chance(1000, new_round=True)
        return move

    def view(self, seat):
        return seat, self.top_card

    def events(self):
        return []

    def scores(self):
        return list(self.points)


@dataclass
class BidGame(Game):
    two_sides: bool = False
    name, seat_counts, options_type, view_type = "bid", (2, 3, 4), Options, View
    check_view = sketch = None

    def start(self, seats, options):
        return BidState(seats)


def bidder(points, views=None):
    def choose(view, ask):
        if views is not None:
            views.append(view)
        return Decision(str(points), "always")

    return Player(Bot("bid", f"bids-{points}", choose))


def thulla(*names, rounds, **more):
    players = [Player.named("thulla", name) for name in names]
    return Arena(find_game("thulla"), players, rounds, **more)


def scores(result):
    return [replace(bot, think_ms_p99=0) for bot in result.bots]


def test_a_round_is_one_hand_and_scores_only_what_that_hand_added():
    result = run(Arena(BidGame(), [bidder(2), bidder(0), bidder(1)], rounds=6))
    assert [(bot.bot, bot.mean_score, bot.win_rate, bot.loss_rate) for bot in result.bots] == [
        ("bids-2", 2, 1, 0),
        ("bids-0", 0, 0, 1),
        ("bids-1", 1, 0, 1),
    ]


def test_the_game_says_who_won_a_round():
    game = BidGame()
    game.verdicts = against_the_mean
    result = run(Arena(game, [bidder(2), bidder(0), bidder(1)], rounds=3))
    assert [(bot.win_rate, bot.loss_rate) for bot in result.bots] == [(1, 0), (0, 1), (0, 0)]


def test_a_deal_is_replayed_from_every_seat_and_the_last_one_only_as_far_as_asked():
    views = []
    result = run(Arena(BidGame(), [bidder(0), bidder(0, views), bidder(0)], rounds=5))
    seats, deals = zip(*views, strict=True)
    assert (result.rounds, seats) == (5, (1, 2, 0, 1, 2))
    assert deals[0] == deals[1] == deals[2] != deals[3] == deals[4]


def test_two_sides_swap_and_score_the_difference():
    views = []
    players = [bidder(2, views), bidder(0), bidder(2), bidder(0)]
    result = run(Arena(BidGame(two_sides=True), players, rounds=4))
    assert [seat for seat, _ in views] == [0, 1, 0, 1]
    assert [(bot.mean_score, bot.loss_rate) for bot in result.bots] == [(2, 0), (-2, 1)] * 2


def test_a_forced_move_needs_no_bot():
    choices = []

    def first_legal(view, ask):
        choices.append(len(view.legal))
        return Decision(view.legal[0], "first")

    run(Arena(find_game("thulla"), [Player(Bot("thulla", "first", first_legal))] * 2, rounds=2))
    assert min(choices) == 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_moves_illegally_is_named(jobs):
    cheat = Player(Bot("thulla", "cheat", lambda view, ask: Decision("accept", "why_not")))
    with pytest.raises(BadInput, match="cheat played 'accept'"):
        run(Arena(find_game("thulla"), [cheat, cheat], rounds=8), jobs)


def test_a_seed_gives_the_same_result_with_any_number_of_jobs():
    arena = thulla("expert", "easy", "medium", rounds=7, options={"empty_lead": "draw"})
    alone, shared = run(arena), run(arena, jobs=3)
    assert scores(alone) == scores(shared)
    assert shared.cpu_seconds > alone.cpu_seconds / 3  # The children did the work.


def test_another_seed_gives_other_rounds():
    first, second = (run(thulla("easy", "easy", "easy", rounds=30, seed=seed)) for seed in (0, 1))
    assert scores(first) != scores(second)


def test_the_interval_takes_a_deal_with_its_replays_as_one_sample():
    tally = Tally()
    tally.add_deal([5, -3])
    assert tally.standing("bot").mean_score_ci95 is None
    tally.add_deal([9, -3])
    # The deals' means are 1 and 3, whose mean has a standard error of 1.
    assert tally.standing("bot").mean_score_ci95 == pytest.approx(1.96, abs=0.001)


def test_one_move_in_a_hundred_may_be_slower_than_the_p99():
    tally = Tally()
    tally.add_deal([0])
    for ms in range(1, 201):
        tally.add_thought(ms / 1000)
    assert tally.standing("bot").think_ms_p99 == 198


def test_the_command_reports_each_bot_in_argument_order():
    answer = support.run_json("arena", "thulla", "easy", "hard", "--rounds", 21)
    assert (answer["rounds"], answer["compiled"]) == (21, True)
    assert [bot["bot"] for bot in answer["bots"]] == ["easy", "hard"]
    assert sum(bot["loss_rate"] for bot in answer["bots"]) == pytest.approx(1)
    assert "21 rounds" in support.run("arena", "thulla", "easy", "hard", "--rounds", 21).stdout


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ("snap easy easy", "unknown game 'snap'"),
        ("thulla easy", "with 1 seats"),
        ("thulla easy genius", "unknown thulla level 'genius'"),
        ("thulla easy hard:nobody", "unknown thulla character 'nobody'"),
        ("thulla easy easy --rounds 0", "--rounds"),
        ("thulla easy easy --option trumps=yes", "unknown thulla option 'trumps'"),
        ("thulla easy easy --option empty_lead=\udcff", "options: holds text that is not Unicode"),
    ],
)
def test_the_command_refuses_a_table_that_cant_be_set(args, complaint, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))  # Hides a developer's own `up`.
    result = support.run("arena", *args.split())
    assert result.exit_code == 2
    assert complaint in result.stderr


ENDLESS_ARENA = """
import os, threading
from emptyseat.arena import Arena, Player, run
from emptyseat.bots import Bot
from emptyseat.games import find_game

def think_for_ever(view, ask):
    os.write(1, b"thinking\\n")
    threading.Event().wait()

run(Arena(find_game("thulla"), [Player(Bot("thulla", "slow", think_for_ever))] * 2, 100), jobs=2)
"""


@pytest.mark.parametrize(("kill", "how"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)])
def test_an_arena_that_is_stopped_leaves_no_process(kill, how):
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS_ARENA],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as arena:
        assert arena.stdout.readline() == arena.stdout.readline() == b"thinking\n"
        kill(arena.pid, how)
        # The jobs hold this pipe too, so it ends only when they all have.
        assert arena.stdout.read() == b""

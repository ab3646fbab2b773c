"""Carrom's figures. `python -m benchmarks.bench_carrom speed hands` runs only those parts."""

import sys
import time
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from math import sqrt
from statistics import fmean, quantiles

import msgspec

from benchmarks.carrom_audit import Audit, audit, same_uncompiled
from benchmarks.carrom_habits import errors, habits, shows_the_whole_error
from benchmarks.carrom_play import Sample, all_sorts, played_strokes, strokes_of, wild_strokes
from benchmarks.carrom_pymunk import PymunkBoard, our_pots
from benchmarks.figures import at_least, at_most, judged, show
from emptyseat.arena import Arena, Player, run
from emptyseat.bots import Ask, Decision, bots_of
from emptyseat.builtin.carrom import GAME
from emptyseat.builtin.carrom.bots.master import BUDGET_MS, master
from emptyseat.builtin.carrom.bots.players import CHARACTERS, LEVELS
from emptyseat.builtin.carrom.physics.simulator import Simulator
from emptyseat.builtin.carrom.view import CarromView

BOARDS = 1000
ROUNDING_CM = 1e-6
BOTS = bots_of("carrom")


def physics() -> None:
    strokes = all_sorts(10_000)
    worst = Audit(*map(max, zip(*map(audit, strokes), strict=True)))
    at_most("10,000 strokes: most energy gained at an event", worst.energy_gain, 1e-12, "share")
    at_most("  deepest overlap", worst.overlap, ROUNDING_CM, "cm")
    at_most("  furthest past the frame", worst.overrun, ROUNDING_CM, "cm")
    at_most("  furthest from the formula for sliding", worst.jump, ROUNDING_CM, "cm")
    at_most("  longest path, which ends short of the limit on events", worst.events, 1999)
    at_most("  differ in any bit uncompiled", sum(not same_uncompiled(s) for s in strokes), 0)


def agreement() -> None:
    """Hard strokes among many coins magnify a stepped engine's error, so they are shown too."""
    played, wild = list(islice(played_strokes(), 1000)), list(islice(wild_strokes(), 200))
    show("1,000 mid-game strokes: same pots as pymunk at 0.1 ms", _agreed(played, 0.1), "%")
    for step_ms in (1, 0.1, 0.01):
        show(f"200 wild strokes: same pots at {step_ms:g} ms", _agreed(wild, step_ms), "%")


def _agreed(strokes: list[Sample], step_ms: float) -> float:
    return 100 * fmean(our_pots(each) == PymunkBoard(each).run(step_ms / 1000) for each in strokes)


def speed() -> None:
    """Our time includes setting up the board and reading it back. pymunk's is only its steps."""
    strokes, repeats = list(islice(played_strokes(), 1000)), 50
    boards = [PymunkBoard(stroke) for stroke in strokes]
    start = time.process_time()
    for board in boards:
        board.run(0.001)
    theirs = len(strokes) / (time.process_time() - start)
    start = time.process_time()
    for constants, position, striker in strokes * repeats:
        Simulator(constants, position).play(striker)
    ours = len(strokes) * repeats / (time.process_time() - start)
    show("Mid-game strokes a CPU second: the simulator", ours)
    show("  pymunk at a 1 ms step", theirs)
    show("  times as fast", ours / theirs)


def thinking() -> None:
    """From a view's JSON to the move, in the thread's CPU time."""
    for mode in ("classic", "tal-gach"):
        times = []
        for played in islice(strokes_of("expert", {"mode": mode}), 5000):
            sent, start = msgspec.json.encode(played.view), time.thread_time()
            BOTS["expert"].choose(GAME.read_view(sent), Ask())
            times.append(1000 * (time.thread_time() - start))
        at_most(f"Expert's decision in {mode}, p99", quantiles(times, n=100)[-1], 10, "ms")


def hands() -> None:
    for name, level in LEVELS.items():
        measured = errors((played.decision for played in strokes_of(name)), 2000)
        show(f"{name}: aim error, of {level.aim_error:g}", measured.aim, "°")
        show(f"  power error, of {100 * level.power_error:g}", 100 * measured.power, "%")
    pots = (played for played in strokes_of("hard") if shows_the_whole_error(played.decision))
    views = [played.view for played in islice(pots, 1000)]
    decisions = {
        form: [BOTS["hard"].choose(view, Ask(turn=i, form=form)) for i, view in enumerate(views)]
        for form in (0, -1, 1)
    }
    usual = errors(decisions[0], len(views))
    for form in (-1, 1):
        measured = errors(decisions[form], len(views))
        pairs = zip(decisions[0], decisions[form], strict=True)
        show(f"Form {form}: aim error over form 0's", measured.aim / usual.aim)
        show("  power error over form 0's", measured.power / usual.power)
        at_most("  chosen shots changed", sum(a.candidates != b.candidates for a, b in pairs), 0)


def characters() -> None:
    for name in CHARACTERS:
        measured = habits("hard", name, BOARDS)
        show(f"hard:{name}: mean power", measured.power, "%")
        show("  mean cut", measured.cut, "°")
        show("  fouls in 100 strokes", measured.fouls)
        show("  net coins left by a pocket for the opponent, in 100 strokes", measured.gifts)


def ladder() -> None:
    for mode in ("classic", "tal-gach"):
        for weaker, stronger in pairwise(LEVELS):
            players = [Player(BOTS[stronger]), Player(BOTS[weaker])]
            arena = Arena(GAME, players, BOARDS, options={"mode": mode})
            _must_win(f"{stronger} against {weaker} in {mode}", arena)


def masters() -> None:
    """Master's budget is counted in its own CPU time, so a busy machine doesn't weaken it."""
    on_cpu_time = replace(BOTS["master"], choose=partial(master, clock=time.thread_time))
    unhurried = replace(BOTS["expert"], choose=_without_a_budget)
    arena = Arena(GAME, [Player(on_cpu_time), Player(unhurried)], BOARDS, budget_ms=BUDGET_MS)
    _must_win(f"master at {BUDGET_MS} ms against expert", arena)


def _without_a_budget(view: CarromView, ask: Ask) -> Decision:
    return BOTS["expert"].choose(view, msgspec.structs.replace(ask, budget_ms=None))


def _must_win(match: str, arena: Arena) -> None:
    """Judges the first player by half the boards, and two standard errors more."""
    beyond_luck = 50 + 100 / sqrt(arena.rounds)
    at_least(f"{match}: boards won", 100 * run(arena).bots[0].win_rate, beyond_luck, "%")


PARTS = {
    part.__name__: part
    for part in (physics, agreement, speed, thinking, hands, characters, ladder, masters)
}

if __name__ == "__main__":
    with judged():
        if unknown := set(sys.argv[1:]) - set(PARTS):
            sys.exit(f"unknown part {min(unknown)!r}; available: {', '.join(PARTS)}")
        for name in sys.argv[1:] or PARTS:
            PARTS[name]()

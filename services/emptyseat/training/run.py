"""A whole run of `train`, from the survey to the report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import Any, NamedTuple

from emptyseat.arena.jobs import cpu_seconds
from emptyseat.bots.free import at_random
from emptyseat.bots.learned.levels import RUNGS, file_in
from emptyseat.bots.learned.mind import Mind
from emptyseat.bots.learned.play import looks_best
from emptyseat.bots.learned.position_kernel import SEAT_LIMIT
from emptyseat.bots.learned.weights import encode
from emptyseat.bots.rated import RATED
from emptyseat.errors import BadInput
from emptyseat.games.game import AnyGame
from emptyseat.testing.settings import mixed_settings, single_settings
from emptyseat.training import checkpoint
from emptyseat.training.checkpoint import Spent
from emptyseat.training.contest import Choose, Contest
from emptyseat.training.ladder import trial_rounds, with_levels
from emptyseat.training.recipe import RECIPE, Recipe
from emptyseat.training.report import Report, meetings, move_kinds
from emptyseat.training.rounds import Setting
from emptyseat.training.survey import survey
from emptyseat.training.trainer import Trainer

_SELF_PLAY_SHARE = 0.87
"""Of `minutes`. The rest sets the levels, and tries them out."""
_MEETINGS_SHARE = 0.05
_SAVE_SECONDS = 30
_LOOKS = 10
_MOST_MIXES = 4


@dataclass(frozen=True)
class Course:
    """What to learn, and for how long: `rounds` if that is given, and otherwise `minutes`."""

    game: AnyGame
    folder: Path
    minutes: float = 10
    rounds: int | None = None
    jobs: int = 1
    seed: int = 0
    seats: Sequence[int] = ()
    """By default, every number that the game takes."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """By default the usual ones, and now and then others."""
    recipe: Recipe = RECIPE

    def settings(self) -> list[Setting]:
        """The tables to draw from, the usual one first and as half of them. Raises BadInput."""
        game = self.game
        counts = sorted({*map(game.read_seats, self.seats or game.seat_counts)})
        counts.sort(key=lambda seats: seats != game.usual_seats)
        plain = [Setting(seats, dict(self.options)) for seats in counts]
        for setting in plain if self.seats else plain[:1]:
            setting.start(game)
            if setting.seats > SEAT_LIMIT:
                raise BadInput(f"train takes at most {SEAT_LIMIT} seats")
        plain = [setting for setting in plain if setting.suits(game)]
        every = map(Setting._make, [*single_settings(game), *mixed_settings(game, _MOST_MIXES)])
        varied = [s for s in every if s.options and s.seats in counts and s.suits(game)]
        varied = [] if self.options else varied
        others = [*plain[1:] * max(1, len(varied) // len(plain)), *varied]
        return [*plain[:1] * max(1, len(others)), *others]


class Progress(NamedTuple):
    done: float
    """The share of the self-play that is behind us."""
    rounds: int
    news: str = ""


class Stopped(Exception):
    """The run was stopped, and saved. The same course goes on from there."""


def train(
    course: Course,
    tell: Callable[[Progress], None] = lambda progress: None,
    must_stop: Callable[[], bool] = lambda: False,
) -> Report:
    """Learn the game, and write its weights. Raises BadInput, Stopped, or the folder's OSError."""
    run = _Run(course, tell, must_stop)
    run.resume()
    run.self_play()
    return run.finish()


class _Run:
    def __init__(
        self, course: Course, tell: Callable[[Progress], None], must_stop: Callable[[], bool]
    ) -> None:
        self._course, self._tell, self._must_stop = course, tell, must_stop
        self._start = Spent(monotonic(), cpu_seconds())
        game, settings = course.game, course.settings()
        found = survey(game, settings, course.recipe)
        self._trainer = Trainer(game, settings, found, course.recipe, course.seed)
        self._contest = Contest(game, settings[0], found.stakes.a_point < 0, course.jobs)
        self._file = file_in(course.folder, game.name)
        self._checkpoint = self._file.with_suffix(".training")
        self._yardstick: tuple[str, Choose] = "random play", at_random

    def resume(self) -> None:
        self._course.folder.mkdir(parents=True, exist_ok=True)
        if self._checkpoint.exists():
            spent = checkpoint.restore(self._checkpoint, self._trainer)
            if spent is None:
                raise BadInput(
                    f"{self._checkpoint} is from a run with other rules, seats, options or seed, "
                    "or is damaged: repeat that run's command, or delete the file"
                )
            self._start.seconds -= spent.seconds
            self._start.cpu_seconds -= spent.cpu_seconds
            self._say(f"Going on from round {self._trainer.tally.rounds:,}.")
        TemporaryFile(dir=self._course.folder).close()  # If it can't be written, say so now.

    def self_play(self) -> None:
        while self._has_more_to_play():
            self._play_until(monotonic() + _SAVE_SECONDS)
            checkpoint.save(self._checkpoint, self._trainer, self._spent())
            self._go_on("")

    def finish(self) -> Report:
        game, found = self._course.game, self._trainer.survey
        self._go_on("Setting the levels.")
        usual_margin = self._course.recipe.round_worth / abs(found.stakes.a_point)
        weights = with_levels(self._trainer, self._contest, usual_margin)
        checkpoint.write_whole(self._file, encode(weights))
        self._go_on("Trying them out.")
        mind, contests = Mind(game, weights), []
        for meeting in meetings(mind, self._contest, _MEETINGS_SHARE * self._spent().seconds):
            contests.append(meeting)
            self._go_on("")
        moves = move_kinds(mind, self._contest)
        self._checkpoint.unlink()
        return Report(
            rounds=weights.rounds,
            cpu_seconds=round(self._spent().cpu_seconds, 1),
            file=str(self._file),
            levels=[*RUNGS.values(), RATED],
            master_searches=bool(weights.critic),
            contests=contests,
            moves=moves,
            unused_fields=found.unused,
        )

    def _play_until(self, moment: float) -> None:
        """With jobs of its own, since their CPU time can be counted only once they have ended."""
        trainer, rounds = self._trainer, self._course.rounds
        looks = int(self._done() * _LOOKS)
        with trainer.jobs(self._course.jobs) as jobs:
            while True:
                trainer.advance(
                    jobs, min(self._done(), 1), rounds and rounds - trainer.tally.rounds
                )
                if self._must_stop():
                    return
                looks, before = int(self._done() * _LOOKS), looks
                self._say(self._look() if before < looks < _LOOKS else "")
                if monotonic() > moment or not self._has_more_to_play():
                    return

    def _has_more_to_play(self) -> bool:
        return self._done() < 1 or not self._trainer.tally.rounds

    def _look(self) -> str:
        """How the bot is doing: against random play, and from then on against itself as it was."""
        rounds, (name, theirs) = self._trainer.tally.rounds, self._yardstick
        own = partial(looks_best, Mind(self._course.game, self._trainer.weights()))
        lead = self._contest.lead(own, theirs, trial_rounds(rounds) // 4)
        if theirs is at_random:
            self._yardstick = f"itself at round {rounds:,}", own
        return f"Round {rounds:,}: {lead.mean:+.2f} ± {lead.ci95:.2f} a round against {name}."

    def _done(self) -> float:
        if self._course.rounds:
            return self._trainer.tally.rounds / self._course.rounds
        return self._spent().seconds / (60 * self._course.minutes * _SELF_PLAY_SHARE)

    def _spent(self) -> Spent:
        return Spent(monotonic() - self._start.seconds, cpu_seconds() - self._start.cpu_seconds)

    def _go_on(self, news: str) -> None:
        if self._must_stop():
            raise Stopped
        self._say(news)

    def _say(self, news: str) -> None:
        self._tell(Progress(min(self._done(), 1), self._trainer.tally.rounds, news))

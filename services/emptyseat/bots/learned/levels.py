"""The levels that a game's weights give it. The file is read on first use."""

import os
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from emptyseat.bots.bot import Ask, Bot, Decision
from emptyseat.bots.free import can_sample
from emptyseat.bots.learned import weights
from emptyseat.bots.learned.mind import Mind
from emptyseat.bots.learned.play import at_level
from emptyseat.bots.rated import rated_bot
from emptyseat.errors import Unavailable
from emptyseat.games.game import AnyGame, View
from emptyseat.games.registry import find_game

MASTER = "master"
RUNGS = {800: "easy", 1000: "medium", 1200: "hard", 1400: "expert", 1600: MASTER}
USUAL_FOLDER = "weights"
_SEARCH_BUDGET_MS = 20


def file_in(folder: Path | str, game: str) -> Path:
    return Path(folder, f"{game}.weights")


def find_weights(game: AnyGame) -> Path | None:
    """The game's file in EMPTYSEAT_WEIGHTS, or else the one beside its own module."""
    folders = [Path(os.environ.get("EMPTYSEAT_WEIGHTS") or USUAL_FOLDER).absolute()]
    if module := getattr(sys.modules.get(type(game).__module__), "__file__", None):
        folders.append(Path(module).parent)
    return next(filter(os.path.lexists, (file_in(each, game.name) for each in folders)), None)


class Trained:
    """One level's way to a file of weights. Its methods raise Unavailable, naming the level."""

    def __init__(self, game: AnyGame | str, level: str, path: Path) -> None:
        """A built-in game is given by name, since its bots may not import its referee."""
        self.game, self.level, self.path = game, level, path
        self.depends_on = __name__, Path(__file__).with_name("vectors.h"), path

    def load(self) -> Mind:
        try:
            return _mind_in(self.path, self.game)
        except Unavailable as error:
            raise self._refusal(str(error)) from None

    def mind_for(self, view: View) -> Mind:
        mind = self.load()
        seats, trained = mind.weights.plan.seats_of(view), mind.weights.seat_counts
        if seats not in trained and mind.weights.plan.seats_field:
            raise self._refusal(f"{self.path} is for {weights.either(trained)} seats, not {seats}")
        return mind

    def _refusal(self, fault: str) -> Unavailable:
        name = self.game if isinstance(self.game, str) else self.game.name
        return Unavailable(f"{name}'s {self.level} can't play: {fault}")


def learned_bots(game: AnyGame, path: Path) -> list[Bot]:
    """Weakest first, and then `rated`."""
    levels = [_level(game, Trained(game, level, path)) for level in RUNGS.values()]
    rated = replace(rated_bot(levels, RUNGS), prepare=Trained(game, "rated", path).load)
    return [*levels, rated]


def _level(game: AnyGame, trained: Trained) -> Bot:
    def choose(view: View, ask: Ask) -> Decision:
        return at_level(trained.mind_for(view), trained.level, view, ask)

    budget_ms = _SEARCH_BUDGET_MS if trained.level == MASTER and can_sample(game) else 0
    parts = trained.depends_on
    return Bot(game.name, trained.level, choose, budget_ms, prepare=trained.load, depends_on=parts)


@cache
def _mind_in(path: Path, game: AnyGame | str) -> Mind:
    game = find_game(game) if isinstance(game, str) else game
    return Mind(game, weights.read(path, game))

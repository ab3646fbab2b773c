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
from emptyseat.errors import BadView, Unavailable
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
    """One level's way to a file of weights. Whatever it raises names the level."""

    def __init__(self, game: AnyGame | str, level: str, path: Path) -> None:
        """A built-in game is given by name, since its bots may not import its referee."""
        self.level, self._game, self._path = level, game, path
        self._cannot_play = f"{game if isinstance(game, str) else game.name}'s {level} can't play"
        self.depends_on = Path(__file__).with_name("vectors.h"), path

    def load(self) -> Mind:
        """Raises Unavailable."""
        try:
            return _mind_in(self._path, self._game)
        except Unavailable as error:
            raise Unavailable(f"{self._cannot_play}: {error}") from None

    def mind_for(self, view: View) -> Mind:
        """Also raises BadView, for a number of seats that it hasn't learned."""
        mind = self.load()
        plan, counts = mind.weights.plan, mind.weights.seat_counts
        if plan.seats_field and (seats := plan.seats_of(view)) not in counts:
            fault = f"its weights are for {weights.either(counts)} seats, not {seats}"
            raise BadView(plan.seats_field, f"{self._cannot_play}: {fault}")
        return mind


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

"""What a bot would have done at each choice of a record, why, and what the difference is worth."""

from collections.abc import Sequence
from statistics import fmean

import msgspec

from emptyseat.analysis.choices import Choice
from emptyseat.bots import Ask, bots_of, find_bot
from emptyseat.bots.bot import mix
from emptyseat.errors import BadView

_WEIGHINGS = 4
"""Each has samples of its own, since those that picked the best move flatter it."""
_LEAST_GAP = 0.001
_TEACHER = "hard"
"""The level whose habits put a search's choice into words."""


class Reviewed(msgspec.Struct, kw_only=True):
    turn: int
    seat: int
    played: str
    forced: bool
    """Whether the move was made for the seat."""
    best: str
    reason: str
    """The reason that the reviewing bot gives."""
    habit: str | None
    """A rule of thumb that leads to `best` too, if the reviewing bot searched."""
    loss: float
    """How much less `played` is worth than `best`. It is 0 if it is no worse, or got no value."""
    clear: bool
    """Whether `played` came out worse in every weighing, so that the loss is more than noise."""


class Reviewer:
    """Raises BadInput if the game has no bot of that name."""

    def __init__(self, game: str, name: str, seed: int = 0, budget_ms: float | None = None) -> None:
        self._bot, self._character = find_bot(game, name)
        levels = bots_of(game)
        self.judge = next((bot for bot in (self._bot, *levels.values()) if bot.unit), self._bot)
        """The bot that values the moves: this one, unless its values mean nothing to a reader."""
        self._teacher = levels.get(_TEACHER) if self._bot.budget_ms else None
        self._seed = seed
        self._budget_ms = budget_ms

    def review(self, choice: Choice) -> Reviewed:
        view, ask = choice.view, self._ask(choice, self._seed, character=self._character)
        decision = self._bot.choose(view, ask)
        best = decision.move
        if not view.legal and decision.candidates:
            best = decision.candidates[0].move  # The stroke that it means, before its hand shakes.
        gaps = [] if best == choice.played else self._gaps(choice, best)
        return Reviewed(
            turn=choice.turn,
            seat=choice.seat,
            played=choice.played,
            forced=choice.forced,
            best=best,
            reason=decision.reason,
            habit=self._habit_for(best, choice),
            loss=round(max(0.0, fmean(gaps or [0])), 4),
            clear=min(gaps, default=0) >= _LEAST_GAP,
        )

    def _ask(self, choice: Choice, *seeds: int, character: str | None = None) -> Ask:
        return Ask(
            entropy=mix(*seeds), turn=choice.turn, budget_ms=self._budget_ms, character=character
        )

    def _habit_for(self, best: str, choice: Choice) -> str | None:
        if self._teacher is None or self._teacher.budget_ms:
            return None
        decision = self._teacher.choose(choice.view, self._ask(choice, self._seed))
        return decision.reason if decision.move == best else None

    def _gaps(self, choice: Choice, best: str) -> list[float]:
        """Empty if the judge doesn't weigh both, as with two cards that are just as good."""
        gaps = []
        for weighing in range(_WEIGHINGS):
            ask = self._ask(choice, self._seed, weighing)
            values = self._values(choice, ask, (best, choice.played))
            if best not in values or choice.played not in values:
                return []
            gaps.append(values[best] - values[choice.played])
        return gaps

    def _values(self, choice: Choice, ask: Ask, moves: Sequence[str]) -> dict[str, float]:
        """Offered only these moves, a search can't pass one over, or drop it after few samples."""
        if self.judge.weigh:
            return dict(zip(moves, self.judge.weigh(choice.view, ask, moves), strict=True))
        view = msgspec.structs.replace(choice.view, legal=tuple(moves))
        try:
            choice.game.check_view(view)
        except BadView:  # One is of a kind that `legal` lists only by example.
            return {}
        return {each.move: each.value for each in self.judge.choose(view, ask).candidates}


def costliest_first(reviewed: Sequence[Reviewed]) -> list[Reviewed]:
    return sorted(reviewed, key=lambda each: (-each.loss, each.played == each.best, each.turn))

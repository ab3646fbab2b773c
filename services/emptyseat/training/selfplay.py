"""Matches in which the network plays every seat, and the lessons that come of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from emptyseat.bots.bot import mix
from emptyseat.bots.learned.deck import Deck
from emptyseat.bots.learned.mind import others_views
from emptyseat.bots.learned.reader_kernel import Reader
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.games.game import AnyGame, View
from emptyseat.training.lessons_kernel import Recorder
from emptyseat.training.model import Model
from emptyseat.training.recipe import Recipe
from emptyseat.training.rounds import Setting, play_round, stalls
from emptyseat.training.survey import Survey

_MOVES_KEPT = 4096


@dataclass
class Batch:
    rounds: int = 0
    passed_out: int = 0
    """The rounds in which every seat chose the same move, and only got a new deal for it."""
    lessons: int = 0
    tapes: bytearray = field(default_factory=bytearray)
    facts: bytearray = field(default_factory=bytearray)
    unknown: dict[int, int] = field(default_factory=dict)
    """How often each feature that has no row was seen."""


def joined(batches: Iterable[Batch]) -> Batch:
    unknown = Counter[int]()
    whole = Batch(unknown=unknown)
    for batch in batches:
        whole.rounds += batch.rounds
        whole.passed_out += batch.passed_out
        whole.lessons += batch.lessons
        whole.tapes += batch.tapes
        whole.facts += batch.facts
        unknown.update(batch.unknown)
    return whole


class SelfPlay:
    """A match follows from its number and the published weights, whichever process plays it."""

    def __init__(
        self,
        game: AnyGame,
        settings: Sequence[Setting],
        survey: Survey,
        model: Model,
        recipe: Recipe,
        seed: int,
    ) -> None:
        self._game, self._settings, self._survey, self._seed = game, settings, survey, mix(seed)
        self._luck = Rng()
        self._reader = Reader(game, survey.plan, model.vocabulary)
        self._recorder = Recorder(model.published, recipe, self._luck)
        deck = Deck(game.deck)
        self._kind_of = lru_cache(_MOVES_KEPT)(lambda move: deck.parse(move).pattern)
        self._stalls_at = lru_cache(_MOVES_KEPT)(lambda at, move: stalls(game, settings[at], move))

    def play(self, matches: range, most_rounds: int, daring: float, cost: float) -> Batch:
        """`cost` is what every seat pays for a round that is passed out."""
        return joined(self._play_match(number, most_rounds, daring, cost) for number in matches)

    def _play_match(self, number: int, most_rounds: int, daring: float, cost: float) -> Batch:
        game, reader, recorder = self._game, self._reader, self._recorder
        stakes, private = self._survey.stakes, self._survey.plan.private
        self._luck.restart(self._seed, number)
        setting = self._settings[self._luck.below(len(self._settings))]
        state, seats = setting.start(game), setting.seats
        scores, rounds, passed_out = state.scores(), 0, 0
        have_chosen, moves = set[int](), set[str]()
        reader.count_unknown(unknown := Counter[int]())
        recorder.begin_match(seats)

        def settle_up() -> None:
            nonlocal scores
            if (now := state.scores()) != scores:
                recorder.reward(stakes.rewards(game, scores, now))
                scores = now

        def choose(seat: int) -> str:
            settle_up()
            view: View = state.view(seat)
            position = reader.read(view, others_views(state, seats, private))
            kinds = () if seat in have_chosen else [*map(self._kind_of, view.legal)]
            move = view.legal[recorder.choose(position, seat, kinds, daring)]
            have_chosen.add(seat)
            moves.add(move)
            return move

        while True:
            have_chosen.clear()
            moves.clear()
            before = scores
            ended, rounds = play_round(state, self._luck, choose), rounds + 1
            settle_up()
            all_agreed = len(moves) == 1 and len(have_chosen) == seats
            if all_agreed and scores == before and self._stalls(setting, moves.pop()):
                recorder.reward([-cost] * seats)
                passed_out += 1
            if state.finished or not ended or rounds == most_rounds:
                break
            recorder.pause(reader.read_interval(state.view(0)))
        lessons = recorder.end_match(stakes.prizes(game, scores))
        return Batch(
            rounds, passed_out, lessons, recorder.tapes, bytearray(recorder.facts), unknown
        )

    def _stalls(self, setting: Setting, move: str) -> bool:
        """Cached by the setting's first place, since the list repeats it and it has no hash."""
        return self._stalls_at(self._settings.index(setting), move)

"""Watches random play, to see whether a game can be learned, and how its views are to be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle
from math import fsum, sqrt
from typing import Any, NamedTuple

import msgspec

from emptyseat.bots.learned.deck import Deck
from emptyseat.bots.learned.plan import Kind, Plan, Shape, Trait
from emptyseat.bots.learned.stakes import Stakes, leads
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.errors import BadInput
from emptyseat.games.game import AnyGame, AnyState, View
from emptyseat.training.recipe import Recipe
from emptyseat.training.rounds import LONGEST_MATCH, LONGEST_ROUND, Setting, play_round
from emptyseat.training.shapes import Sample, Shapes

_MOMENTS = 1500
_ONE_CHOICE_IN = 8
_LEAST_SCORED_ROUNDS = 30
# A game gets this many choices, or this many rounds, in which to score.
_MOST_CHOICES, _MOST_ROUNDS = 150_000, 5000
_MOST_ENDLESS_ROUNDS = 5


class Survey(NamedTuple):
    plan: Plan
    stakes: Stakes
    unused: dict[str, str]
    """Why each of some fields of the view can't be used."""


@dataclass
class _Watch:
    game: AnyGame
    luck: Rng = field(default_factory=Rng)
    moments: list[list[View]] = field(default_factory=list)
    """Every seat's view at some of the choices, the mover's first."""
    margins: list[float] = field(default_factory=list)
    """The widest lead of each round that had one."""
    losers_lead: float = 0
    """Above 0 only where the lowest score wins."""
    choices: int = 0
    rounds: int = 0
    endless: int = 0

    def has_enough(self) -> bool:
        seen = len(self.moments) >= _MOMENTS and len(self.margins) >= _LEAST_SCORED_ROUNDS
        stuck = self.endless == self.rounds >= _MOST_ENDLESS_ROUNDS
        return seen or stuck or self.choices > _MOST_CHOICES or self.rounds > _MOST_ROUNDS

    def watch_match(self, setting: Setting) -> None:
        state = setting.start(self.game)
        first = before = state.scores()
        for _ in range(LONGEST_MATCH):
            ended = play_round(state, self.luck, lambda seat: self._choose(state, setting.seats))
            self.rounds, self.endless = self.rounds + 1, self.endless + (not ended)
            if margin := max(map(abs, leads(self.game, before, state.scores()))):
                self.margins.append(margin)
            before = state.scores()
            if state.finished or not ended:
                break
        results = zip(self.game.verdicts(before), leads(self.game, first, before), strict=True)
        self.losers_lead += fsum(lead for verdict, lead in results if verdict == "lost")

    def _choose(self, state: AnyState, seats: int) -> str:
        self.choices += 1
        if not self.luck.below(_ONE_CHOICE_IN) or not self.moments:
            mover = state.to_move or 0
            self.moments.append([state.view((mover + n) % seats) for n in range(seats)])
        legal = state.legal()
        return legal[self.luck.below(len(legal))]


def survey(game: AnyGame, settings: Sequence[Setting], recipe: Recipe) -> Survey:
    """Raises BadInput if the game can't be learned."""
    _check_lists_moves(game, settings[0])
    watch = _Watch(game)
    # Even the seat counts that won't be trained, so that their views can be told from the others.
    every_count = [settings[0]._replace(seats=seats) for seats in game.seat_counts]
    watched = [*settings, *(setting for setting in every_count if setting.suits(game))]
    for number, setting in enumerate(cycle(watched)):
        if number >= len(watched) and watch.has_enough():
            break
        watch.watch_match(setting)
    _check_learnable(watch)
    usual_margin = sqrt(fsum(margin * margin for margin in watch.margins) / len(watch.margins))
    a_point = recipe.round_worth / usual_margin * (-1 if watch.losers_lead > 0 else 1)
    shapes = Shapes(Deck(game.deck), two_sides=game.two_sides)
    moments = watch.moments[:: len(watch.moments) // (2 * _MOMENTS) + 1]
    plan = _plan(game, moments, shapes, max(setting.seats for setting in settings))
    return Survey(plan, Stakes(a_point, recipe.match_worth), shapes.unused)


def _check_lists_moves(game: AnyGame, setting: Setting) -> None:
    """At its first turn, before any is played: a game of continuous moves is slow to play."""
    state = setting.start(game)
    for _ in range(LONGEST_ROUND):
        if state.chance is not None:
            state.shuffled(range(state.chance.size))
    if state.to_move is not None and not state.legal():
        raise BadInput(f"{game.name} can't be trained: it lists no moves in `legal` to choose from")


def _check_learnable(watch: _Watch) -> None:
    if watch.endless == watch.rounds:
        fault = f"no round ended within {LONGEST_ROUND:,} moves and shuffles of random play"
    elif not watch.choices:
        fault = "it never lists two moves to choose from"
    elif not watch.margins:
        fault = f"no seat scored more than another in {watch.rounds:,} rounds of random play"
    else:
        return
    raise BadInput(f"{watch.game.name} can't be trained: {fault}")


def _plan(game: AnyGame, moments: Sequence[Sequence[View]], shapes: Shapes, seats: int) -> Plan:
    names = [
        name for name in game.view_type.__struct_fields__ if name not in View.__struct_fields__
    ]
    private = [name for name in names if any(_differs(views, name) for views in moments)]
    hand = _find_hand(private, moments, shapes)
    held = [
        frozenset(card for view in views for card in (hand and getattr(view, hand)) or ())
        for views in moments
    ]
    fields = {}
    for name in names:
        pairs = zip(moments, held, strict=True)
        samples = [Sample(getattr(views[0], name), len(views), cards) for views, cards in pairs]
        if shape := shapes.of(samples, name):
            fields[name] = msgspec.structs.replace(shape, name=name)
    if hand:
        fields[hand] = Shape(Kind.CARDS, (Trait.HAND,), name=hand)
    if trick := _find_trick(fields, moments):
        fields[trick] = Shape(Kind.PLAYS, (Trait.TRICK, Trait.GONE), name=trick)
    seat_counts = {len(views) for views in moments}
    by_seat = (name for name in fields if all(_length(v[0], name) == len(v) for v in moments))
    deck = Deck(game.deck)
    moves = {move for views in moments for move in views[0].legal}
    return Plan(
        fields=tuple(fields.values()),
        private=tuple(name for name in private if name in fields),
        seats=seats,
        seats_field=next(by_seat, None) if len(seat_counts) > 1 else None,
        first_number=int(all(0 not in deck.parse(move).numbers for move in moves)),
    )


def _find_hand(
    private: Sequence[str], moments: Sequence[Sequence[View]], shapes: Shapes
) -> str | None:
    """The private field with the most cards."""
    cards = {
        name: [card for views in moments for card in _items(views[0], name)] for name in private
    }
    hands = (name for name in private if shapes.are_cards(cards[name]))
    return max(hands, key=lambda name: len(cards[name]), default=None)


def _find_trick(fields: dict[str, Shape], moments: Sequence[Sequence[View]]) -> str | None:
    """The field of plays that the seat to move is never yet in."""
    for name, shape in fields.items():
        if shape.kind is Kind.PLAYS and not any(
            seat == views[0].seat for views in moments for seat, _ in _items(views[0], name)
        ):
            return name
    return None


def _differs(views: Sequence[View], name: str) -> bool:
    return any(getattr(view, name) != getattr(views[0], name) for view in views)


def _items(view: View, name: str) -> Sequence[Any]:
    value = getattr(view, name)
    return list(value) if isinstance(value, (tuple, list, set, frozenset)) else ()


def _length(view: View, name: str) -> int:
    return len(_items(view, name))

"""Positions from every phase of any game, found by playing it and telling its turns apart."""

import random
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain, count, islice, zip_longest
from typing import NamedTuple

from emptyseat.games.game import AnyGame, AnyState
from emptyseat.games.match import Match
from emptyseat.testing.playthrough import positions, random_move
from emptyseat.testing.settings import single_settings

# For 200 positions, enough to meet the rarest choice of our games: a tarot handful.
_TURNS_SURVEYED_FOR_EACH = 40


@dataclass(frozen=True)
class Situation:
    kind: str
    """Such as "a card or call, after trick"."""
    turn: int
    state: AnyState


class _Place(NamedTuple):
    playthrough: int
    turn: int


def situations(game: AnyGame, wanted: int, seed: int = 0) -> list[Situation]:
    """Turns with a choice to make. Each kind gets one before any kind gets a second."""
    tables = single_settings(game)

    def play(number: int) -> Iterator[Match]:
        seats, options = tables[number % len(tables)]
        return positions(game, seed + number, seats, options, _half_at_random)

    survey = (
        (_kind(match), _Place(number, len(match.moves)))
        for number in count()
        for match in play(number)
    )
    kinds: defaultdict[str, list[_Place]] = defaultdict(list)
    for kind, place in islice(survey, _TURNS_SURVEYED_FOR_EACH * wanted):
        if kind:
            kinds[kind].append(place)
    chosen = _evenly(kinds, wanted, random.Random(seed))
    found = {
        place: Situation(chosen[place], place.turn, deepcopy(match.state))
        for number in {place.playthrough for place in chosen}
        for match in play(number)
        if (place := _Place(number, len(match.moves))) in chosen
    }
    return [found[place] for place in chosen]


def _evenly(kinds: dict[str, list[_Place]], most: int, chance: random.Random) -> dict[_Place, str]:
    piles = [
        [(place, kind) for place in chance.sample(places, len(places))]
        for kind, places in kinds.items()
    ]
    return dict(islice(filter(None, chain(*zip_longest(*piles))), most))


def _half_at_random(state: AnyState, chance: random.Random) -> str:
    """Random play alone outbids itself, and seldom sees a low contract or a round of passes."""
    return random_move(state, chance) if chance.random() < 0.5 else state.default_move()


def _kind(match: Match) -> str | None:
    """The sorts of move on offer, and the last thing that happened. None if there is no choice."""
    state, deck = match.state, match.game.deck
    legal = state.legal()
    if state.finished or len(legal) == 1:
        return None
    verbs = {move.split()[0] for move in legal}
    offer = " or ".join(sorted({"a card" if verb in deck else verb for verb in verbs}))
    latest = [f"after {event.kind}" for event in state.events()[-1:]]
    return ", ".join([offer or "any move", *latest])

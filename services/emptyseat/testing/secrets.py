"""Deals the cards that a seat can't see in another way, and checks that it can't tell."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from emptyseat.errors import IllegalMove
from emptyseat.games.match import Match
from emptyseat.testing.playthrough import new_match, shuffler_for

_OTHER_DEALS = 3

Flow = list[tuple[int | None, int]]
"""Who was to move, and how many shuffles there had been, at each turn: all public."""


def compare_with_other_deals(match: Match, options: Mapping[str, Any], seed: int) -> int:
    """How many other deals allowed the same play, and so could be compared."""
    chance = random.Random(f"{seed} {len(match.moves)}")
    _, flow = _replay(match, options, seed, {})
    compared = 0
    for seat in range(match.seats):
        for swaps in other_deals(match.state.unseen(seat), chance):
            try:
                other, other_flow = _replay(match, options, seed, swaps)
            except IllegalMove:
                continue
            if other_flow == flow:
                compared += 1
                assert _seen(other, seat) == _seen(match, seat), (
                    f"seed {seed}, turn {len(match.moves)}: seat {seat} can tell when "
                    f"{' '.join(swaps)} change places"
                )
    return compared


def other_deals(hidden: Sequence[str], chance: random.Random) -> Iterator[dict[str, str]]:
    """A few ways for hidden cards to change places."""
    for attempt in range(_OTHER_DEALS if len(hidden) > 1 else 0):
        # A whole new deal seldom fits the play so far, so small swaps are tried too.
        cards = chance.sample(hidden, 2 if attempt else len(hidden))
        yield dict(zip(cards, cards[1:] + cards[:1], strict=True))


def _seen(match: Match, seat: int) -> bytes:
    state = match.state
    last_move = [match.game.public_move(move) for move in match.moves[-1:]]
    return msgspec.json.encode([state.view(seat), state.events(), state.scores(), last_move])


def _replay(
    match: Match, options: Mapping[str, Any], seed: int, swaps: Mapping[str, str]
) -> tuple[Match, Flow]:
    """The same match, with cards of its latest round swapped in the deal and in the moves."""
    deck = match.game.deck
    other = new_match(match.game, match.seats, options)
    fair = shuffler_for(seed, match.seats)

    def shuffler(number: int, size: int) -> Sequence[int]:
        order = fair(number, size)
        chance = other.state.chance
        if swaps and chance and chance.new_round and other.rounds + 1 == match.rounds:
            return [deck.index(swaps.get(deck[item], deck[item])) for item in order]
        return order

    flow: Flow = []
    other.settle(shuffler)
    for move in match.moves:
        flow.append((other.state.to_move, len(other.shuffles)))
        if other.rounds == match.rounds:
            move = " ".join(swaps.get(word, word) for word in move.split())
        other.play(move)
        other.settle(shuffler)
    flow.append((other.state.to_move, len(other.shuffles)))
    return other, flow

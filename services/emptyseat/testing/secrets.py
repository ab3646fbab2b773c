"""Deals the cards that a seat can't see in another way, and checks that it can't tell."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from emptyseat.errors import IllegalMove
from emptyseat.games.match import Match
from emptyseat.testing.playthrough import steps

_OTHER_DEALS = 3


def compare_with_other_deals(match: Match, options: Mapping[str, Any], seed: int) -> int:
    """How many other deals allowed the same play, and so could be compared."""
    chance = random.Random(f"{seed} {len(match.moves)}")
    flow = [flow_of(each) for each, _ in steps(match, options, seed)]
    compared = 0
    for seat in range(match.seats):
        for swaps in other_deals(match.state.unseen(seat), chance):
            other_flow = []
            try:
                for other, _ in steps(match, options, seed, match.rounds, swaps):
                    other_flow.append(flow_of(other))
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


def flow_of(match: Match) -> tuple[int | None, int, int]:
    """What the rules make public by who is asked to move, and when they shuffle."""
    return match.state.to_move, len(match.moves), len(match.shuffles)

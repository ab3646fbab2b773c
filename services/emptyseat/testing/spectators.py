"""Deals the cards that are still hidden in another way, and checks that a spectator can't tell."""

import random
from collections.abc import Mapping
from itertools import islice
from typing import Any

import msgspec

from emptyseat.errors import IllegalMove
from emptyseat.games.match import Match
from emptyseat.testing.playthrough import steps
from emptyseat.testing.secrets import flow_of, other_deals


def watch_other_deals(played: Match, options: Mapping[str, Any], seed: int, samples: int) -> int:
    """How many other deals allowed the same play, and so could be compared.

    It looks after the first event of each kind, so at every phase, and at `samples` more steps.
    """
    chance = random.Random(seed)
    length = len(played.moves) + len(played.shuffles)
    sampled = set(chance.sample(range(length), min(length, samples)))
    kinds: set[str] = set()
    flow, shown, compared = [], [], 0
    for step, (match, move) in enumerate(steps(played, options, seed)):
        flow.append(flow_of(match))
        shown.append(_shown(match, move))
        new_kinds = {event.kind for event in match.state.events()} - kinds
        kinds |= new_kinds
        if not new_kinds and step not in sampled:
            continue
        hidden = {card for seat in range(match.seats) for card in match.state.unseen(seat)}
        for swaps in other_deals(sorted(hidden), chance):
            others = islice(steps(played, options, seed, match.rounds, swaps), step + 1)
            try:
                seen = [
                    (flow_of(m), _shown(m, said)) for m, said in others if m.rounds == match.rounds
                ]
            except IllegalMove:
                continue
            if seen and [each for each, _ in seen] == flow[-len(seen) :]:
                compared += 1
                assert [each for _, each in seen] == shown[-len(seen) :], (
                    f"seed {seed}, turn {len(match.moves)}: a spectator can tell when "
                    f"{' '.join(swaps)} change places"
                )
    return compared


def _shown(match: Match, move: str | None) -> bytes:
    state, public_move = match.state, move and match.game.public_move(move)
    facts = [state.public_view(), state.events(), state.scores(), state.seconds_to_show()]
    return msgspec.json.encode([public_move, *facts])

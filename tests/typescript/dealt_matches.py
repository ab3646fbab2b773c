"""Prints seeded card matches, each with seat 0's hands, for the client to deal again."""

import json
import random

from emptyseat import dealing
from emptyseat.games import find_game
from emptyseat.games.match import seeded
from emptyseat.testing.playthrough import new_match, random_move

TABLES = [
    *(("thulla", seats, {"empty_lead": "draw"}) for seats in range(2, 7)),
    *(("euchre", 4, {"stick_the_dealer": False, "dealer": dealer}) for dealer in range(4)),
    *(("tarot", seats, {"hands": 6, "dealer": at}) for seats in (3, 4, 5) for at in (None, 1)),
] * 2
BARE_PETIT = 364
"""A number whose first deal of tarot is void."""


def played(number, game, seats, options):
    chance = random.Random(number)
    seed, salts = chance.randbytes(32), [chance.randbytes(seat) for seat in range(seats)]
    match, deals, events = new_match(find_game(game), seats, options), [], []
    while not (state := match.state).finished:
        if state.chance:
            new_round = state.chance.new_round
            match.settle(seeded(seed, salts), events)
            if new_round:
                deals.append({"kind": "hand", "turn": len(match.moves), "hand": state.view(0).hand})
        else:
            passes = "pass" in state.legal() and chance.random() < 0.8
            match.play("pass" if passes else random_move(state, chance))
            events += state.events()
    record = {"game": game, "seats": seats, "options": options, "moves": match.moves}
    evidence = {"commitment": dealing.commitment(seed).hex(), "seat": 0, "deals": deals}
    return {
        "record": record | {"seed": seed.hex(), "seat_salts": [salt.hex() for salt in salts]},
        "evidence": evidence | {"beforeDeal": True},
        "kinds": [event.kind for event in events if event.kind != "card"],
    }


if __name__ == "__main__":
    matches = [played(number, *table) for number, table in enumerate(TABLES)]
    print(json.dumps([*matches, played(BARE_PETIT, "tarot", 5, {})]))

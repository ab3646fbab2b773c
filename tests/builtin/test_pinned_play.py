"""Every built-in bot's play at fixed seeds and fixed work, against a recording of it.

A line of `pinned/<game>.txt` is one turn: the seat, its move, the bot's reason, and a digest of
the moves that it weighed, every seat's view and the events. After a change that is meant to alter
any of these, record again with `make pins`, and read the diff.
"""

from hashlib import blake2b
from itertools import islice
from pathlib import Path

import msgspec
import pytest

from emptyseat.bots import Ask, bots_of
from emptyseat.games import find_game
from emptyseat.games.registry import built_in_games
from emptyseat.testing import Setup
from emptyseat.testing.playthrough import new_match, shuffler_for
from emptyseat.testing.settings import other_options

PINNED = Path(__file__).with_name("pinned")
CARD_TURNS = 100  # Enough for the longest hand, of tarot, to be scored.
OTHER_TURNS = 12


def turns(setup, bot, seed):
    match = new_match(setup.game, setup.seats, setup.options)
    state, shuffler, events = match.state, shuffler_for(seed, setup.seats), []
    match.settle(shuffler, events)
    while (seat := state.to_move) is not None:
        turn = len(match.moves)
        character = bot.characters[turn % len(bot.characters)] if bot.characters else None
        ask = Ask(entropy=10 * seed + seat, turn=turn, character=character, humanlike=seat == 1)
        decision = bot.choose(state.view(seat), ask)
        match.play(decision.move)
        events += state.events()
        match.settle(shuffler, events)
        # Rounded, since the last bits of `exp` differ between C libraries.
        weighed = [(each.move, round(each.value, 6)) for each in decision.candidates]
        seen = [weighed, [state.view(seat) for seat in range(setup.seats)], events]
        digest = blake2b(msgspec.json.encode(seen), digest_size=3).hexdigest()
        yield f"{seat} {decision.move}: {decision.reason} {digest}"
        events.clear()


def recording(name):
    """Each level at each number of seats, and then hard under each other option."""
    game, bots = find_game(name), list(bots_of(name).values())
    tables = [(Setup(game, seats), bot) for seats in game.seat_counts for bot in bots]
    tables += [
        (Setup(game, game.usual_seats, options), bots_of(name)["hard"])
        for options in other_options(game)
    ]
    for setup, bot in tables:
        title = f"{setup} {bot.level}"
        seed = sum(title.encode())  # So a new level or option changes no other table's deal.
        yield f"# {title}"
        yield from islice(turns(setup, bot, seed), CARD_TURNS if game.deck else OTHER_TURNS)


@pytest.mark.parametrize("game", built_in_games())
def test_the_bots_play_as_they_were_recorded(game):
    pinned = (PINNED / f"{game}.txt").read_text().splitlines()
    for number, (line, expected) in enumerate(zip(recording(game), pinned, strict=True), start=1):
        assert line == expected, f"{game}.txt, line {number}: if this is meant, run `make pins`"


if __name__ == "__main__":
    for game in built_in_games():
        (PINNED / f"{game}.txt").write_text("".join(f"{line}\n" for line in recording(game)))

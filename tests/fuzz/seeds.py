"""Real inputs for each target, to start mutating from."""

from itertools import islice

import msgspec

from benchmarks.examples import EXAMPLES
from emptyseat.games import find_game
from emptyseat.games.registry import built_in_games
from emptyseat.testing import positions
from emptyseat.testing.playthrough import seed_bytes
from emptyseat.testing.situations import situations
from tests.fuzz.targets import PACKS

GAMES = [find_game(name) for name in built_in_games()]


def cards():
    return [
        name.encode()
        for pack in PACKS
        for name in (*pack.names[::7], "t♥", "jack of hearts", "AS KS")
    ]


def moves():
    states = [each.state for game in GAMES for each in situations(game, 20)]
    texts = {move for state in states for move in (*state.legal(), state.default_move())}
    typed = ("-5 20 60", "call hearts", "poignée le petit, 2 et 3", "écart roi de cœur")
    typed += ("pick it up, alone", "discard the ten of clubs", "defend alone", "jack")
    return [text.encode() for text in (*sorted(texts), *typed)]


def records():
    return [
        msgspec.json.encode(record)
        for game in GAMES
        for seats in game.seat_counts
        for record in _records(game, seats)
    ]


def views(games=GAMES):
    return [
        msgspec.json.encode(
            {
                "game": game.name,
                "version": 1,
                "view": each.state.view(each.state.to_move),
                "entropy": number,
                "turn": each.turn,
                "form": 0.5,
                "humanlike": bool(number % 2),
            }
        )
        for game in games
        for number, each in enumerate(situations(game, 40))
    ]


def learned():
    return views(EXAMPLES.values())


SEEDS = {seeds.__name__: seeds for seeds in (cards, moves, records, views, learned)}


def _records(game, seats):
    """The start of a match by its seed, and by naming its cards or its position."""
    table = {"game": game.name, "seats": seats, "options": game.read_options({})}
    for match in islice(positions(game, seats, seats), 0, 19, 6):
        report = match.state.report()
        if not match.moves and (hands := report.get("hands")):
            rest = [card for card in game.deck if not any(card in hand for hand in hands)]
            deal = {"hands": hands, "rest": rest}
        yield table | {"seed": seed_bytes(seats).hex(), "moves": list(match.moves)}
        if "position" in report:
            yield table | {"position": report["position"], "moves": [match.state.default_move()]}
        elif "hands" in report and match.rounds == 1:
            yield table | {"deals": [deal], "moves": []}

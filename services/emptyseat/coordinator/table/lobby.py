"""Setting a table, and taking its seats before the first deal."""

from random import Random

import msgspec

from emptyseat.api.problems import Problem, Refused
from emptyseat.api.tables import Player, TableOrder, check_metadata
from emptyseat.bus import subjects
from emptyseat.bus.requests import Create
from emptyseat.coordinator.table import levels
from emptyseat.errors import BadInput
from emptyseat.games import find_game
from emptyseat.stored.table import TABLE_VERSION, Seat, StoredTable

LOBBY_SECONDS = 30 * 60
"""A table that hasn't started by then is abandoned."""
BOT_RATING_SPREAD = 120
FULL = Problem("conflict", "every seat is taken")


def normal_order(order: TableOrder) -> TableOrder:
    """The order with its defaults written out, so that a later release can't change them."""
    game = find_game(order.game)
    seats, options = game.read_seats(order.seats), game.read_options(order.options)
    game.start(seats, options)
    return TableOrder(
        game=game.name, seats=seats, options=msgspec.to_builtins(options), settings=order.settings
    )


def digest(request: msgspec.Struct) -> str:
    return subjects.key_for(msgspec.json.encode(request, order="sorted").decode())


def set_table(
    table_id: str, create: Create, seatable: levels.Levels, random: Random, now: float
) -> StoredTable:
    """A new table, still without its commitment and its code. Raises BadInput."""
    asked, order = create.order, normal_order(create.order)
    assert order.seats is not None
    check_metadata(asked.metadata)
    empty = order.seats - len(asked.bots)
    if empty < (asked.host is not None):
        raise BadInput(f"that is more players than the table's {order.seats} seats")
    if asked.watch and empty:
        raise BadInput("only a table of bots alone can be watched")
    for name in asked.bots:
        seatable.check_seatable(order.game, name)
    settings = order.settings
    if empty:
        stand_in = levels.stand_in(order.game, settings.stand_in)
        settings = msgspec.structs.replace(settings, stand_in=stand_in)
    bots = [Seat(bot=name, stay=_new_stay(random) if asked.watch else "") for name in asked.bots]
    stored = StoredTable(
        version=TABLE_VERSION,
        id=table_id,
        revision=1,
        order=digest(create),
        game=order.game,
        options=order.options,
        settings=settings,
        seats=[*[None] * empty, *bots],
        bots_at=None if create.bots_after is None else now + create.bots_after,
        stage="lobby" if empty else "playing",
        metadata=asked.metadata,
        created_at=now,
        stepped_at=now,
        commitment="",
        entropy=random.getrandbits(63),
    )
    if asked.host is not None:
        seat_person(stored, asked.host, random)
    return stored


def seat_of(stored: StoredTable, player_id: str) -> int | None:
    people = stored.people().items()
    return next((n for n, seat in people if seat.player_id == player_id), None)


def seat_person(stored: StoredTable, player: Player, random: Random) -> int:
    number = _empty_seat(stored)
    stored.seats[number] = Seat(player=player, stay=_new_stay(random), status="held")
    if stored.host is None and stored.bots_at is None:
        stored.host = number
    return number


def seat_bot(stored: StoredTable, bot: Seat) -> None:
    stored.seats[_empty_seat(stored)] = bot


def free_seat(stored: StoredTable, number: int) -> None:
    stored.seats[number] = None
    if stored.host == number:
        stored.host = next(iter(stored.people()), None)


def fill_with_bots(stored: StoredTable, random: Random) -> None:
    """Seats a bot in each empty seat, with a rating near to every person's."""
    ratings = [seat.player.rating for seat in stored.people().values() if seat.player]
    low, high = sorted((max(ratings) - BOT_RATING_SPREAD, min(ratings) + BOT_RATING_SPREAD))
    while None in stored.seats:
        rating = random.randint(max(0, low), high)
        seat_bot(stored, Seat(bot=levels.quick_match_level(stored.game, rating), rating=rating))


def check_open(stored: StoredTable) -> None:
    if stored.stage != "lobby":
        raise Refused("conflict", "the table is over" if stored.over else "play has started")


def _empty_seat(stored: StoredTable) -> int:
    check_open(stored)
    if None not in stored.seats:
        raise Refused.of(FULL)
    return stored.seats.index(None)


def _new_stay(random: Random) -> str:
    return random.randbytes(6).hex()

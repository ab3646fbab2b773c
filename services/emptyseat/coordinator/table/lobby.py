"""Setting a table, and when its lobby gives way to the first deal."""

from random import Random

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewBot, NewTable, TableOrder, check_metadata
from emptyseat.bus import subjects
from emptyseat.bus.requests import Create, CreateMatch, CreateRematch
from emptyseat.coordinator.table import rematch, seating
from emptyseat.coordinator.table.levels import Levels
from emptyseat.errors import BadInput
from emptyseat.games import find_game
from emptyseat.stored.table import TABLE_VERSION, Seat, StoredTable

LOBBY_SECONDS = 30 * 60
"""A table that hasn't started by then is abandoned."""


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
    table_id: str, create: Create, levels: Levels, random: Random, now: float
) -> StoredTable:
    """A new table, still without its commitment and its code. Raises BadInput."""
    asked, order = create.order, normal_order(create.order)
    assert order.seats is not None
    check_metadata(asked.metadata)
    wants_rated = isinstance(create, CreateMatch) and create.rated_bots
    if wants_rated and not levels.has_rated_bots(order.game):
        raise BadInput(f"rated_bots: {order.game} has no rated bots of ours")
    stored = StoredTable(
        version=TABLE_VERSION,
        id=table_id,
        revision=1,
        order=digest(create),
        game=order.game,
        rules_version=find_game(order.game).rules_version,
        options=order.options,
        settings=order.settings,
        seats=[None] * order.seats,
        bots_at=None if create.bots_after is None else now + create.bots_after,
        stage="lobby",
        metadata=asked.metadata,
        created_at=now,
        stepped_at=now,
        commitment="",
        entropy=random.getrandbits(63),
    )
    _seat_everyone(stored, create, random)
    bots = [seat for seat in stored.seats if seat and seat.bot]
    for seat in bots:
        levels.check_seatable(order.game, seat.bot or "")
        seat.stay = seating.new_stay(random) if asked.watch else ""
    if len(bots) == order.seats:
        stored.stage = "playing"
    elif asked.watch:
        raise BadInput("only a table of bots alone can be watched")
    else:
        stand_in = levels.stand_in(order.game, order.settings.stand_in)
        stored.settings = msgspec.structs.replace(order.settings, stand_in=stand_in)
    return stored


def _seat_everyone(stored: StoredTable, create: Create, random: Random) -> None:
    host = create.order.host
    _seat_bots(stored, create.order)
    if isinstance(create, CreateRematch):
        rematch.seat_again(stored, create, random)
    elif isinstance(create, CreateMatch) and host:
        seating.seat_party(stored, [host, *create.party], random)
        stored.pool, stored.rated_bots = create.pool, create.rated_bots
        stored.bot_names = seating.draw_names(create.bot_names, len(stored.seats), random)
    elif host:
        seating.seat_person(stored, host, random)


def _seat_bots(stored: StoredTable, asked: NewTable) -> None:
    """Chosen seats and names are given out first. The other bots take the last seats."""
    bots = [NewBot(bot=bot) if isinstance(bot, str) else bot for bot in asked.bots]
    if len(bots) + (asked.host is not None) > len(stored.seats):
        raise BadInput(f"that is more players than the table's {len(stored.seats)} seats")
    chosen = [bot.seat for bot in bots if bot.seat is not None]
    others = [number for number in range(len(stored.seats)) if number not in chosen]
    last = iter(others[len(others) - len(bots) + len(chosen) :])
    placed = [(bot, next(last) if bot.seat is None else bot.seat) for bot in bots]
    try:
        for bot, number in sorted(placed, key=lambda each: each[0].name is None):
            seating.seat_bot(stored, Seat(bot=bot.bot, name=bot.name), number)
    except Refused as refused:
        raise BadInput(f"bots: {refused}") from None


def check_repeat(stored: StoredTable, create: Create) -> None:
    """Raises Refused unless this request made the table, or asks for the same."""
    if not isinstance(create, CreateRematch):
        if digest(create) != stored.order:
            raise Refused("conflict", "that request_id was used for a different request")
    elif create.order.metadata not in (None, stored.metadata):
        raise Refused("conflict", "that table already has its rematch, with other metadata")


def can_start(stored: StoredTable) -> bool:
    """Whether the table would deal, once people are ready or have had their time to be."""
    people = stored.people().values()
    if None in stored.seats or not any(seat.awaited for seat in people):
        return False
    if stored.rematch_of and not all(seat.ready for seat in people):
        return False
    if stored.settings.wait_for_host and stored.host is not None:
        return stored.seat(stored.host).status == "present"
    return True


def clear_away(stored: StoredTable) -> None:
    """Drops what only a lobby needs, so that it isn't written with every move."""
    stored.barred, stored.bot_names = [], []
    for seat in stored.people().values():
        seat.arranged = None

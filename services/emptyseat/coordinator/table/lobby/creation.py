"""Sets a new table from the request for it: friends', a quick match's, or a rematch."""

from random import Random

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewBot, NewTable, TableOrder, check_metadata
from emptyseat.bus import subjects
from emptyseat.bus.requests import Create, CreateMatch, CreateRematch, Sitter
from emptyseat.coordinator.table.lobby import seats
from emptyseat.coordinator.table.policy import Policy
from emptyseat.errors import BadInput
from emptyseat.games import find_game
from emptyseat.stored.table import TABLE_VERSION, Lobby, Origin, Seat, Settings, StoredTable


def normal_order(order: TableOrder) -> TableOrder:
    """The order with its game's defaults written out, so that a later release can't change them."""
    game = find_game(order.game)
    size, options = game.read_seats(order.seats), game.read_options(order.options)
    game.start(size, options)
    return TableOrder(
        game=game.name, seats=size, options=msgspec.to_builtins(options), settings=order.settings
    )


def digest(request: msgspec.Struct) -> str:
    return subjects.key_for(msgspec.json.encode(request, order="sorted").decode())


def set_table(table_id: str, create: Create, policy: Policy, now: float) -> StoredTable:
    """A new table, still without its commitment and its code. Raises BadInput."""
    asked, order, levels = create.order, normal_order(create.order), policy.levels
    assert order.seats is not None
    check_metadata(asked.metadata)
    if (
        isinstance(create, CreateMatch)
        and create.rated_bots
        and not levels.has_rated_bots(order.game)
    ):
        raise BadInput(f"rated_bots: {order.game} has no rated bots of ours")
    bots_at = None if create.bots_after is None else now + create.bots_after
    stored = StoredTable(
        version=TABLE_VERSION,
        id=table_id,
        revision=1,
        origin=Origin(kind="friends" if bots_at is None else "quick_match", request=digest(create)),
        game=order.game,
        rules_version=find_game(order.game).rules_version,
        options=order.options,
        settings=Settings(**msgspec.structs.asdict(order.settings)),
        seats=[None] * order.seats,
        stage="lobby",
        lobby=Lobby(closes_at=now + policy.lobby_seconds, bots_at=bots_at),
        metadata=asked.metadata,
        created_at=now,
        stepped_at=now,
        commitment="",
        entropy=policy.random.getrandbits(63),
    )
    _seat_everyone(stored, create, policy.random)
    bots = [seat for seat in stored.seats if seat and seat.bot]
    for seat in bots:
        levels.check_seatable(order.game, seat.bot or "")
        seat.stay = seats.new_stay(policy.random) if asked.watch else ""
    if len(bots) == order.seats:
        stored.stage, stored.lobby = "playing", None
    elif asked.watch:
        raise BadInput("only a table of bots alone can be watched")
    else:
        stored.settings.stand_in = levels.stand_in(order.game, order.settings.stand_in)
    return stored


def people_of(create: Create) -> list[str]:
    """The players whom a request names. A rematch's are whoever sits there now."""
    party = create.party if isinstance(create, CreateMatch) else []
    return [player.id for player in (create.order.host, *party) if player]


def check_repeat(stored: StoredTable, create: Create) -> None:
    """Raises Refused unless this request made the table, or asks for the same."""
    if not isinstance(create, CreateRematch):
        if digest(create) != stored.origin.request:
            raise Refused("conflict", "that request_id was used for a different request")
    elif create.order.metadata not in (None, stored.metadata):
        raise Refused("conflict", "that table already has its rematch, with other metadata")


def plan_rematch(finished: StoredTable) -> CreateRematch:
    """The request that sets the same table again, less those who left. Raises Refused."""
    if not finished.over:
        raise Refused("conflict", "it isn't finished")
    sitters = [_sitter(seat) for seat in finished.seats]
    people = [number for number, sitter in enumerate(sitters) if sitter and sitter.player]
    if not people and None in sitters:
        raise Refused("conflict", "nobody is left at that table to play again")
    host = finished.host if finished.host in people else next(iter(people), None)
    order = NewTable(
        game=finished.game,
        seats=len(sitters),
        options=finished.options,
        settings=finished.settings,
        watch=not people and bool(finished.seat(0).stay),
    )
    return CreateRematch(
        order,
        bots_after=0 if finished.quick_match else None,
        previous=finished.id,
        sitters=sitters,
        host=None if finished.quick_match else host,
        pool=finished.origin.pool,
        rated_bots=finished.origin.rated_bots,
    )


def _sitter(seat: Seat | None) -> Sitter | None:
    if seat is None or seat.gone or seat.erased:
        return None
    return Sitter(player=seat.player, bot=seat.bot, name=seat.name, rating=seat.rating)


def _seat_everyone(stored: StoredTable, create: Create, random: Random) -> None:
    host, origin = create.order.host, stored.origin
    _seat_bots(stored, create.order)
    if isinstance(create, CreateMatch | CreateRematch):
        origin.pool, origin.rated_bots = create.pool, create.rated_bots
    if isinstance(create, CreateRematch):
        for number, sitter in enumerate(create.sitters):
            if sitter and sitter.player:
                seats.seat_person(stored, sitter.player, random, number)
            elif sitter:
                bot = Seat(bot=sitter.bot, name=sitter.name, rating=sitter.rating)
                seats.seat_bot(stored, bot, number)
        origin.rematch_of, stored.host = create.previous, create.host
    elif isinstance(create, CreateMatch) and host:
        seats.seat_party(stored, [host, *create.party], random)
        seats.draw_names(stored, create.bot_names, random)
    elif host:
        seats.seat_person(stored, host, random)


def _seat_bots(stored: StoredTable, asked: NewTable) -> None:
    """Seats the order's bots: first those with a chosen seat or name, then the rest at the end."""
    bots = [NewBot(bot=bot) if isinstance(bot, str) else bot for bot in asked.bots]
    if len(bots) + (asked.host is not None) > len(stored.seats):
        raise BadInput(f"that is more players than the table's {len(stored.seats)} seats")
    chosen = [bot.seat for bot in bots if bot.seat is not None]
    others = [number for number in range(len(stored.seats)) if number not in chosen]
    last = iter(others[len(others) - len(bots) + len(chosen) :])
    placed = [(bot, next(last) if bot.seat is None else bot.seat) for bot in bots]
    try:
        for bot, number in sorted(placed, key=lambda each: each[0].name is None):
            seats.seat_bot(stored, Seat(bot=bot.bot, name=bot.name), number)
    except Refused as refused:
        raise BadInput(f"bots: {refused}") from None

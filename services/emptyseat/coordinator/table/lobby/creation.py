"""Sets a new table from the request for it: friends', a quick match's, or a rematch."""

import math
from functools import lru_cache
from random import Random

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.api.tables import (
    LONGEST_LIVE_TURN,
    LONGEST_NOTICE,
    LONGEST_TURN,
    NewBot,
    NewTable,
    Player,
    TableOrder,
    TableSettings,
    check_metadata,
)
from emptyseat.bus import subjects
from emptyseat.bus.requests import Create, CreateMatch, CreateRematch, Sitter
from emptyseat.coordinator.table.lobby import seats
from emptyseat.coordinator.table.policy import Policy
from emptyseat.coordinator.table.referee import RulesCrashed
from emptyseat.coordinator.table.sides import sides_in
from emptyseat.errors import BadInput, quoted
from emptyseat.games import find_game
from emptyseat.games.abilities import has_rounds
from emptyseat.stored.table import TABLE_VERSION, Lobby, Origin, Seat, Settings, StoredTable


def normal_order(order: TableOrder) -> TableOrder:
    """The order with its game's defaults written out, so that a later release can't change them.

    Raises BadInput, or RulesCrashed if the game can't set such a table.
    """
    game = find_game(order.game)
    try:
        size, options = game.read_seats(order.seats), game.read_options(order.options)
        game.start(size, options)
        game.dealing(size, options)
        sides_in(game, size)
        _check_settings(order.settings, game.name, size, msgspec.json.encode(options))
    except BadInput:
        raise
    except Exception as error:
        raise RulesCrashed from error
    return TableOrder(
        game=game.name, seats=size, options=msgspec.to_builtins(options), settings=order.settings
    )


def _check_settings(settings: TableSettings, game: str, size: int, options: bytes) -> None:
    if LONGEST_LIVE_TURN < settings.turn_seconds < math.inf and not settings.correspondence:
        raise BadInput(f"turn_seconds: a turn of over {LONGEST_LIVE_TURN} s needs `correspondence`")
    if settings.correspondence and settings.wait_for_host:
        raise BadInput("wait_for_host: at a `correspondence` table, nobody has to be connected")
    if settings.drop_in and not _has_rounds(game, size, options):
        raise BadInput(f"drop_in: this match of {game} has one round, and so no deal to join at")


@lru_cache(256)
def _has_rounds(name: str, size: int, options: bytes) -> bool:
    game = find_game(name)
    return has_rounds(game, size, game.read_options(msgspec.json.decode(options)))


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
    settings = Settings(**msgspec.structs.asdict(order.settings))
    if settings.idle_turns is None:
        settings.idle_turns = 2 if settings.correspondence else 0
    stored = StoredTable(
        version=TABLE_VERSION,
        id=table_id,
        revision=1,
        origin=_origin(create),
        game=order.game,
        rules_version=find_game(order.game).rules_version,
        options=order.options,
        settings=settings,
        seats=[None] * order.seats,
        stage="lobby",
        lobby=_lobby(create, policy, now),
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
    if len(bots) < order.seats or settings.drop_in:
        if asked.watch:
            raise BadInput("only a table of bots alone, without `drop_in`, can be watched")
        settings.stand_in = levels.stand_in(order.game, settings.stand_in)
    if len(bots) == order.seats:
        stored.stage, stored.lobby = "playing", None
    return stored


def _origin(create: Create) -> Origin:
    origin = Origin(kind="friends", request=digest(create))
    if create.bots_after is not None:
        origin.kind = "quick_match"
    elif create.order.players or (isinstance(create, CreateRematch) and create.seated_by_studio):
        origin.kind = "studio"
    if isinstance(create, CreateMatch | CreateRematch):
        origin.pool, origin.rated_bots = create.pool, create.rated_bots
    return origin


def _lobby(create: Create, policy: Policy, now: float) -> Lobby:
    asked = create.order
    lasts = LONGEST_TURN if asked.settings.correspondence else policy.lobby_seconds
    lobby = Lobby(closes_at=now + lasts)
    if create.bots_after is not None:
        lobby.bots_at = now + create.bots_after
    if isinstance(create, CreateMatch):
        lobby.min_people = create.min_people or 1
    if asked.starts_at is not None:
        lobby.starts_at = asked.starts_at.timestamp()
        if not asked.players:
            raise BadInput("starts_at: it needs `players`, so that every seat is taken by then")
        if lobby.starts_at < now:
            raise BadInput("starts_at: that time is past")
        if lobby.starts_at > now + LONGEST_NOTICE:
            raise BadInput("starts_at: it can be at most 30 days ahead")
    return lobby


def people_of(create: Create) -> list[str]:
    """The players whom a request names. A rematch's are whoever sits there now."""
    party = create.party if isinstance(create, CreateMatch) else []
    return [player.id for player in (create.order.host, *create.order.players, *party) if player]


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
    if (by_studio := finished.origin.kind == "studio") and None in sitters:
        raise Refused("conflict", "one of its `players` has left, so seat a new table")
    options, game = dict(finished.options), find_game(finished.game)
    if first := game.first_seat_option:
        seat = getattr(game.read_options(options), first)
        options[first] = 0 if seat is None else (seat + 1) % len(sitters)
    host = finished.host if finished.host in people else next(iter(people), None)
    order = NewTable(
        game=finished.game,
        seats=len(sitters),
        options=options,
        settings=finished.settings,
        watch=not people and bool(finished.seat(0).stay),
    )
    return CreateRematch(
        order,
        bots_after=0 if finished.quick_match else None,
        previous=finished.id,
        sitters=sitters,
        host=host if finished.origin.kind == "friends" else None,
        pool=finished.origin.pool,
        rated_bots=finished.origin.rated_bots,
        seated_by_studio=by_studio,
    )


def _sitter(seat: Seat | None) -> Sitter | None:
    if seat is None or seat.gone or seat.erased:
        return None
    return Sitter(player=seat.player, bot=seat.bot, name=seat.name, rating=seat.rating)


def _seat_everyone(stored: StoredTable, create: Create, random: Random) -> None:
    host, origin = create.order.host, stored.origin
    if create.order.players:
        _seat_players(stored, create.order, random)
        return
    _seat_bots(stored, create.order)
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
        creator = stored.seat(seats.seat_person(stored, host, random))
        seats.check_open(stored).creator = creator.stay


def _seat_players(stored: StoredTable, asked: NewTable, random: Random) -> None:
    """Fills the table: chosen seats first, then bots in the last seats and people in the rest."""
    ids, size = [player.id for player in asked.players], len(stored.seats)
    if asked.host or asked.settings.drop_in:
        raise BadInput(
            f"players: a table that you seat has no `{'host' if asked.host else 'drop_in'}`"
        )
    if twice := next((each for each in ids if ids.count(each) > 1), None):
        raise BadInput(f"players: {quoted(twice)} is listed twice")
    if (given := len(ids) + len(asked.bots)) != size:
        raise BadInput(f"players: with `bots` they must fill the {size} seats, and are {given}")
    for choosing in (True, False):
        for each in asked.players:
            if (each.seat is not None) == choosing:
                try:
                    player = Player(id=each.id, name=each.name, rating=each.rating)
                    seats.seat_person(stored, player, random, each.seat)
                except Refused as refused:
                    raise BadInput(f"players: {refused}") from None
        if choosing:
            _seat_bots(stored, asked)


def _seat_bots(stored: StoredTable, asked: NewTable) -> None:
    """Seats the order's bots: first those with a chosen seat or name, then the rest at the end."""
    bots = [NewBot(bot=bot) if isinstance(bot, str) else bot for bot in asked.bots]
    if len(bots) + (asked.host is not None) > len(stored.seats):
        raise BadInput(f"that is more players than the table's {len(stored.seats)} seats")
    chosen = [bot.seat for bot in bots if bot.seat is not None]
    others = [number for number in seats.empty_seats(stored.seats) if number not in chosen]
    last = iter(others[len(others) - len(bots) + len(chosen) :])
    placed = [(bot, next(last) if bot.seat is None else bot.seat) for bot in bots]
    try:
        for bot, number in sorted(placed, key=lambda each: each[0].name is None):
            seats.seat_bot(stored, Seat(bot=bot.bot, name=bot.name), number)
    except Refused as refused:
        raise BadInput(f"bots: {refused}") from None

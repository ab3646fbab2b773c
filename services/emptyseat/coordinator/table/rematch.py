"""A rematch: what a finished table passes on, and how the new one is seated from that."""

from random import Random

from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewTable
from emptyseat.bus.requests import CreateRematch, Sitter
from emptyseat.coordinator.table import seating
from emptyseat.stored.table import Seat, StoredTable


def plan(finished: StoredTable) -> CreateRematch:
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
        pool=finished.pool,
        rated_bots=finished.rated_bots,
    )


def seat_again(stored: StoredTable, create: CreateRematch, random: Random) -> None:
    for number, sitter in enumerate(create.sitters):
        if sitter and sitter.player:
            seating.seat_person(stored, sitter.player, random, number)
        elif sitter:
            bot = Seat(bot=sitter.bot, name=sitter.name, rating=sitter.rating)
            seating.seat_bot(stored, bot, number)
    stored.rematch_of, stored.host, stored.pool = create.previous, create.host, create.pool
    stored.rated_bots = create.rated_bots


def _sitter(seat: Seat | None) -> Sitter | None:
    if seat is None or seat.gone or seat.erased:
        return None
    return Sitter(player=seat.player, bot=seat.bot, name=seat.name, rating=seat.rating)

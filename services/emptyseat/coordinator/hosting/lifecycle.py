"""A table's business with the dealer, from its first write to its reveal."""

import asyncio
import time
from contextlib import suppress

import structlog

from emptyseat.api.feed import EndNote
from emptyseat.api.problems import Refused
from emptyseat.bus.bucket import ABSENT, Entry
from emptyseat.bus.requests import Create
from emptyseat.coordinator.house import House
from emptyseat.coordinator.table import lobby
from emptyseat.coordinator.table.rebuild import rebuild, shuffles_needed
from emptyseat.coordinator.table.stages import Table
from emptyseat.coordinator.table.stored import StoredTable, Unreadable, read_table
from emptyseat.dealer_api.client import DealerRefused
from emptyseat.games.match import Match

log = structlog.get_logger()
_OPEN_SECONDS = 2


async def create_table(house: House, table_id: str, create: Create) -> tuple[Table, int]:
    """A new table, stored, and its revision. Raises BadInput, Refused or Conflict."""
    stored = lobby.set_table(table_id, create, house.levels, time.time())
    await house.space.admit_table()
    try:
        async with asyncio.timeout(_OPEN_SECONDS):
            stored.commitment = (await house.dealer.open(table_id)).hex()
    except TimeoutError:
        raise Refused("unavailable", house.dealer.trouble or "the dealer is slow") from None
    except DealerRefused:
        raise Refused("conflict", "that request_id was used for an earlier table") from None
    if stored.stage == "lobby" and stored.bots_at is None:
        stored.code = await house.invites.issue(table_id)
    revision = await house.store.save(stored, ABSENT)
    house.metrics.tables_created.labels(stored.game).inc()
    log.debug("table_created", table=table_id, turn=0, game=stored.game)
    return Table(stored, rebuild(stored, []), time.time()), revision


async def restore_match(house: House, stored: StoredTable) -> Match | None:
    """From the stored moves and the dealer's shuffles alone. Raises Unreadable."""
    if stored.over:
        return None  # The dealer may have stopped shuffling for it. Its seed will serve.
    salt, sizes = stored.salt(), enumerate(shuffles_needed(stored))
    try:
        orders = await asyncio.gather(*(house.dealer.shuffle(stored.id, salt, *s) for s in sizes))
    except DealerRefused as refused:
        raise Unreadable(f"the dealer refuses its shuffles: {refused}") from None
    return rebuild(stored, orders)


async def next_shuffle(house: House, table: Table) -> list[int]:
    stored, chance = table.stored, table.chance
    assert chance is not None
    if stored.form is None and stored.settings.adaptive_form and stored.people():
        stored.form = await house.forms.of_table(stored)
    return await house.dealer.shuffle(stored.id, stored.salt(), len(stored.shuffles), chance.size)


async def close_match(house: House, stored: StoredTable) -> str | None:
    """Its seed, unless the dealer has lost that. Each step is safe to repeat after a crash."""
    if stored.settings.adaptive_form:
        await house.forms.count(stored)
    try:
        return (await house.dealer.close_and_reveal(stored.id)).hex()
    except DealerRefused as refused:
        log.error("dealer_refused", table=stored.id, cause=str(refused))
        return None


async def clear_remains(house: House, finished: StoredTable, live: Entry) -> None:
    """Removes the live record of a table that is archived.

    Its owner may have died between the two steps. Or nats-server was killed, and came back with
    an old value of each key that it had lately deleted, the table's seed among them.
    """

    async def close_again() -> None:
        with suppress(DealerRefused):
            await house.dealer.close_and_reveal(finished.id)

    with suppress(Unreadable):  # The archive wins, whatever has become of the live record.
        if read_table(live.value, finished.id).over:
            announce_end(house, finished)
    await house.store.remove_live(finished.id, live.revision)
    house.errands.start(close_again())


def announce_end(house: House, stored: StoredTable) -> None:
    turn = len(stored.moves)
    house.metrics.tables_ended.labels(stored.game, stored.closed or "finished").inc()
    log.info("table_ended", table=stored.id, turn=turn, game=stored.game, closed=stored.closed)
    if stored.settings.feed:
        note = EndNote(table=stored.id, turn=turn, scores=stored.scores, closed=stored.closed)
        house.feeds.tell(stored.settings.feed, note)

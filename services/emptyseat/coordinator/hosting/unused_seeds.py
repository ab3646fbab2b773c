"""Deletes the seeds of tables that were never stored, as when a create failed half-way.

Only the dealer knows which seeds are old and undealt, and only we know which have a table.
"""

import asyncio
from contextlib import suppress

from emptyseat.bus import subjects
from emptyseat.coordinator.hosting.store import TableStore
from emptyseat.dealer_api.client import DealerClient
from emptyseat.errors import Unavailable

SWEEP_SECONDS = 600.0


async def keep_discarding(dealer: DealerClient, store: TableStore) -> None:
    """Discards each old seed that has no table. The others are closed when their tables end."""
    seen = 0
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        with suppress(Unavailable):
            while page := await dealer.unused(after=seen):
                ours = [seed for seed in page if subjects.KEY.fullmatch(seed.match_id)]
                if orphans := [seed for seed in ours if not await store.read_live(seed.match_id)]:
                    await dealer.discard(orphans)
                seen = page[-1].revision

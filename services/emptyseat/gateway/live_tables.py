"""Describes live tables. Each is in its coordinator's memory, so no index of them is stored."""

import asyncio
from collections.abc import Iterable

from emptyseat.api.problems import Refused
from emptyseat.api.results import ListedTable
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import Describe


async def describe(coordinators: CoordinatorClient, ids: Iterable[str]) -> list[ListedTable]:
    """Those of the tables that are still live, whether they are played or set aside."""

    async def one(table_id: str) -> ListedTable | None:
        try:
            return await coordinators.ask(table_id, Describe(listing=True), ListedTable)
        except Refused as refused:
            if refused.code in ("not_found", "set_aside"):
                return None
            raise

    tables = await asyncio.gather(*map(one, ids))
    return [table for table in tables if table and table.stage != "finished"]

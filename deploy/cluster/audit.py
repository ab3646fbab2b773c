"""Holds what the players saw against what the cluster has kept."""

from collections import Counter
from collections.abc import Mapping

from deploy.cluster.play import GAME
from emptyseat.client import Client, Refused
from emptyseat.games import find_game
from emptyseat.tools.load.audit import Receipts


async def losses(client: Client, tables: Mapping[str, Receipts]) -> list[str]:
    """Each finished table must have one result, and a record with every move that was seen."""
    found, results = [], await _results(client)
    for table, receipts in tables.items():
        if results[table] != 1:
            found.append(f"{table} has {results[table]} results")
        if lost := receipts.lost(await _moves(client, table), find_game(GAME).public_move):
            found.append(f"{table} has lost {lost} moves")
    return found


async def _results(client: Client) -> Counter[str]:
    results: Counter[str] = Counter()
    page = await client.results()
    while page.results:
        results.update(result.table for result in page.results)
        page = await client.results(after=page.next)
    return results


async def _moves(client: Client, table: str) -> list[str]:
    try:
        return list((await client.record(table)).moves)
    except Refused as refusal:
        if refusal.code != "not_found":
            raise
        return []

"""Real processes are killed while tables end, and a reader comes and goes."""

import asyncio

import pytest

from emptyseat.client import Client
from emptyseat.games.verify import mismatches
from emptyseat.tools.stack.local import Plan, Stack
from tests.faults.deployment import revive, stored_keys
from tests.rig import bot_table, eventually, finished_record

pytestmark = [pytest.mark.chaos, pytest.mark.timeout(600)]
PATIENCE_SECONDS = 120


class Studio:
    """Keeps tables of bots ending, and reads results as a backend that is often down would."""

    def __init__(self, client):
        self.client = client
        self.ended, self.read, self.cursor = [], [], None
        self.open = True

    async def keep_playing(self):
        while self.open:
            order = bot_table("easy", "easy", "easy")
            seated = await self.client.create_table(order)
            await finished_record(self.client, seated.table.id, PATIENCE_SECONDS)
            self.ended.append(seated.table.id)

    async def more_end(self):
        wanted = len(self.ended) + 3
        await eventually(lambda: len(self.ended) >= wanted, PATIENCE_SECONDS)

    async def read_on(self):
        while (page := await self.client.results(self.cursor, limit=7)).results:
            self.read, self.cursor = self.read + [each.table for each in page.results], page.next
        return set(self.read) >= set(self.ended)


async def test_every_table_is_listed_once_through_kills_of_everything(database, request):
    env = {"EMPTYSEAT_DATABASE": database, "EMPTYSEAT_GRACE_SECONDS": "2"}
    async with (
        Stack(Plan(games=["thulla"], archivers=2, archiver_env=env)) as stack,
        Client(stack.gateway_urls, stack.api_key, PATIENCE_SECONDS) as client,
    ):
        studio = Studio(client)
        victims = [[each] for each in stack.processes.values()] + [stack.all("archiver")]
        async with asyncio.TaskGroup() as playing:
            for _ in range(4):
                playing.create_task(studio.keep_playing())
            for number, processes in enumerate(victims):
                await studio.more_end()
                for process in processes:
                    process.kill()
                await revive(stack)
                if number % 2:
                    await studio.read_on()
            if database.startswith("postgresql"):
                server = request.getfixturevalue("postgresql_server")
                await asyncio.to_thread(server.kill)
                await studio.more_end()
                await asyncio.to_thread(server.start)
            await studio.more_end()
            studio.open = False

        async def nats_is_empty():
            return not await stored_keys(stack, "coordinator", "finished")

        await eventually(nats_is_empty, PATIENCE_SECONDS)
        await studio.read_on()
        assert sorted(studio.read) == sorted(studio.ended)
        for table_id in studio.ended:
            assert mismatches(await client.record(table_id)) == []

"""Real nats-servers with a small quota, and the accounts and permissions that we ship."""

import asyncio
from contextlib import AsyncExitStack, suppress
from itertools import count

import pytest

from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.bus.connection import Bus, BusSettings
from emptyseat.client import Client, Refused
from emptyseat.coordinator.hosting.capacity import SpaceSettings
from emptyseat.dealer.service import Dealer, DealerSettings
from emptyseat.errors import Unavailable
from emptyseat.games.verify import mismatches
from emptyseat.tools.stack.accounts import accounts_config, users
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.stack.nats_binary import nats_server
from emptyseat.tools.stack.process import LOOPBACK, Process
from tests.faults.deployment import connected
from tests.faults.in_process import metric
from tests.gateway.people import friends, my_turn, play_on, refusal, token, until
from tests.rig import DEALER_TOKEN, PORTS, Rig, eventually, finished_record

QUOTA = 200_000
TABLE_BYTES = 4096
PASSWORD = "a-password-for-tests"


class SmallStore:
    """The services on one server. With no worker, bots make the game's default moves."""

    def __init__(self, folder, running):
        self._folder, self._running, self._port = folder, running, PORTS.take()
        self._junk = []
        self.rig = Rig(self.login("gateway"), running)

    def login(self, user):
        return BusSettings((f"nats://{LOOPBACK}:{self._port}",), user, PASSWORD)

    async def start(self, account=None, check_seconds=0.1, told=QUOTA):
        """`account` names one that has the quota to itself. Returns a client."""
        everyone, monitor = users([]), PORTS.take()
        accounts, server = accounts_config(everyone), 100 * QUOTA if account else QUOTA
        if account:
            opening = f"{account} {{\n    jetstream: "
            accounts = accounts.replace(f"{opening}enabled", f"{opening}{{max_file: {QUOTA}}}")
        config = self._folder / "nats.conf"
        config.write_text(
            f"listen: {LOOPBACK}:{self._port}\nhttp: {LOOPBACK}:{monitor}\n"
            f'jetstream {{store_dir: "{self._folder}", max_file_store: {server}}}\n{accounts}'
        )
        self.server = Process(
            "nats",
            [str(nats_server()), "-c", str(config)],
            {user.password_variable: PASSWORD for user in everyone},
            self._folder / "nats.log",
            f"http://{LOOPBACK}:{monitor}/healthz",
        )
        self.server.start()
        self._running.callback(self.server.kill)
        await self.server.ready()
        dealer = DealerSettings(LOOPBACK, self.rig.dealer_port, DEALER_TOKEN, 1, 3600)
        await self.rig.start(Dealer(self.login("dealer"), dealer))
        space = SpaceSettings(told, TABLE_BYTES, check_seconds)
        self.coordinator = await self.rig.coordinator(self.login("coordinator"), space=space)
        await self.rig.gateway()
        return await self.rig.client()

    async def bucket(self, user, name):
        bus = Bus(self.login(user), user)
        self._running.push_async_callback(bus.close)
        await bus.connect(timeout=30)
        return Bucket(bus, name)

    async def fill(self):
        """Writes until NATS refuses, to a bucket that the coordinator doesn't know of."""
        junk = await self.bucket("dealer", "junk")
        await junk.open(1)
        for size in (1000, 0):  # An account takes small writes while they fit.
            with suppress(Unavailable):
                for key in map(str, count(len(self._junk))):
                    await junk.put(key, b"x" * size, ABSENT)
                    self._junk.append((junk, key))

    async def empty(self):
        await asyncio.gather(*(junk.delete(key) for junk, key in self._junk))

    async def lease_is_renewed(self):
        leases = await self.bucket("coordinator", "leases")
        before = await leases.get("roster")

        async def renewed():
            return await leases.get("roster") != before

        return await eventually(renewed)


@pytest.fixture
async def store(tmp_path):
    async with AsyncExitStack() as running:
        yield SmallStore(tmp_path, running)


async def closed_table(client):
    table_id = (await client.create_table(friends())).table.id
    await client.close_table(table_id)
    await finished_record(client, table_id)
    return table_id


async def accepts_a_table(client):
    with suppress(Refused):
        return await client.create_table(friends())


async def fill_with_finished_tables(client, check_seconds):
    """Until none is accepted even after a fresh measurement."""

    async def all_are_refused():
        await asyncio.sleep(2 * check_seconds)
        tries = (closed_table(client) for _ in range(20))
        results = await asyncio.gather(*tries, return_exceptions=True)
        return all("the store is nearly full" in str(each) for each in results)

    await eventually(all_are_refused, timeout=300)


async def check_a_live_table_ends_among_finished_ones(client, finished, old_bytes, check_seconds):
    """One record of `old_bytes` stands for most of them."""
    first, live = await closed_table(client), await client.create_table(friends(bots=3))
    await finished.save("old", b"x" * old_bytes, ABSENT)
    await fill_with_finished_tables(client, check_seconds)
    async with client.seat(token(live)) as seat:
        await play_on(seat)
    assert mismatches(await client.record(live.table.id)) == []
    assert (await client.record(first)).closed == "closed_by_studio"


@pytest.mark.parametrize("account", [None, "TABLES"])
async def test_finished_tables_never_take_the_room_of_a_live_one(store, account):
    client = await store.start(account)
    finished = await store.bucket("coordinator", "finished")
    await check_a_live_table_ends_among_finished_ones(client, finished, 166_000, 0.1)
    assert metric(store.coordinator, "store_limit_bytes") == QUOTA
    assert 0.8 * QUOTA < metric(store.coordinator, "store_used_bytes") < QUOTA
    assert "violation" not in store.server.log.read_text().lower()


@pytest.mark.chaos
@pytest.mark.timeout(600)
async def test_nor_do_they_on_a_cluster_with_two_coordinators():
    plan = Plan(games=[], coordinators=2, nats_nodes=3, store_bytes=2**20)
    async with (
        Stack(plan) as stack,
        Client(stack.gateway_urls, stack.api_key) as client,
        connected(stack, "coordinator") as bus,
    ):
        finished = Bucket(bus, "finished")
        await check_a_live_table_ends_among_finished_ones(client, finished, 872_000, 2)
        assert not any("limits exceeded" in node.log.read_text() for node in stack.all("nats"))


async def test_a_burst_of_new_tables_is_refused_before_any_measurement_shows_it(store):
    client = await store.start(check_seconds=3600)
    seated = await asyncio.gather(*(accepts_a_table(client) for _ in range(100)))
    assert len(list(filter(None, seated))) == int(0.9 * QUOTA / TABLE_BYTES)


async def test_a_quota_that_is_raised_before_the_servers_own_is_not_believed(store):
    client = await store.start(told=10 * QUOTA)
    finished = await store.bucket("coordinator", "finished")
    await finished.put("old", b"x" * int(0.9 * QUOTA), ABSENT)
    await eventually(lambda: metric(store.coordinator, "store_has_room") == 0)
    assert metric(store.coordinator, "store_limit_bytes") == QUOTA
    assert (await refusal(client.create_table(friends()))).code == "at_capacity"


async def test_new_tables_are_accepted_again_when_records_expire(store):
    client = await store.start()
    finished = await store.bucket("coordinator", "finished")
    await finished.put("old", b"x" * int(0.9 * QUOTA), ABSENT)
    await eventually(lambda: metric(store.coordinator, "store_has_room") == 0)
    assert metric(store.coordinator, "store_used_bytes") > 0.9 * QUOTA
    assert (await refusal(client.create_table(friends()))).code == "at_capacity"
    await finished.delete("old")
    await eventually(lambda: accepts_a_table(client))


@pytest.mark.chaos
async def test_a_move_waits_and_is_not_lost_while_others_have_filled_the_store(store):
    client = await store.start()
    live = await client.create_table(friends(bots=3))
    async with client.seat(token(live)) as seat:
        await seat.ready()
        update = await until(seat, my_turn)
        await store.fill()
        moving = asyncio.ensure_future(seat.move(update.table.turn, update.view["legal"][0]))
        await eventually(lambda: metric(store.coordinator, "shards_owned") == 0)
        assert not moving.done()
        await store.empty()
        await moving
        await play_on(seat)
    record = await client.record(live.table.id)
    assert update.table.turn not in record.forced
    assert mismatches(record) == []


async def test_a_table_waits_for_its_reveal_while_the_dealers_own_account_is_full(store):
    client = await store.start(account="SEEDS")
    first, live = await closed_table(client), await client.create_table(friends())
    await store.fill()
    await client.close_table(live.table.id)
    assert await store.lease_is_renewed()
    assert (await client.table(live.table.id)).stage == "ending"
    assert (await client.record(first)).closed == "closed_by_studio"
    await store.empty()
    assert (await finished_record(client, live.table.id)).closed == "closed_by_studio"

"""A real nats-server with a small quota, and the accounts and permissions that we ship."""

import asyncio
from contextlib import AsyncExitStack, suppress
from itertools import count

import pytest

from emptyseat.bus.bucket import ABSENT, Bucket, StoreFull
from emptyseat.bus.connection import Bus, BusSettings
from emptyseat.client import Refused
from emptyseat.coordinator.hosting.store_space import SpaceSettings
from emptyseat.dealer.service import Dealer, DealerSettings
from emptyseat.games.verify import mismatches
from emptyseat.tools.stack.accounts import accounts_config, users
from emptyseat.tools.stack.nats_binary import nats_server
from emptyseat.tools.stack.process import LOOPBACK, Process
from tests.faults.in_process import metric
from tests.gateway.people import friends, my_turn, play_on, refusal, token, until
from tests.rig import DEALER_TOKEN, PORTS, Rig, eventually, finished_record

QUOTA = 400_000
PASSWORD = "a-password-for-tests"


class SmallStore:
    """The services on one server. With no worker, bots make the game's default moves."""

    def __init__(self, folder, running):
        self._folder, self._running, self._port = folder, running, PORTS.take()
        self._junk = []
        self.rig = Rig(self.login("gateway"), running)

    def login(self, user):
        return BusSettings((f"nats://{LOOPBACK}:{self._port}",), user, PASSWORD)

    async def start(self, server=QUOTA, account=None, **space):
        """`account` names one that has the quota to itself. Returns a client."""
        everyone, monitor = users([]), PORTS.take()
        accounts = accounts_config(everyone)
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
        self.coordinator = await self.add_coordinator(**space)
        await self.rig.gateway()
        return await self.rig.client()

    async def add_coordinator(self, **space):
        space = SpaceSettings(check_seconds=0.1, **space)
        return await self.rig.coordinator(self.login("coordinator"), space=space)

    async def bucket(self, user, name):
        bus = Bus(self.login(user), user)
        self._running.push_async_callback(bus.close)
        await bus.connect(timeout=30)
        return Bucket(bus, name)

    async def fill(self, user="dealer"):
        """Writes until NATS refuses, to a bucket that the coordinator doesn't know of."""
        junk = await self.bucket(user, "junk")
        await junk.open(1)
        with suppress(StoreFull):
            for key in map(str, count(len(self._junk))):
                await junk.put(key, b"x" * 1000, ABSENT)
                self._junk.append((junk, key))
        with suppress(StoreFull):  # An account takes small writes while they fit.
            for key in map(str, count(len(self._junk))):
                await junk.put(key, b"", ABSENT)
                self._junk.append((junk, key))

    async def empty(self):
        await asyncio.gather(*(junk.delete(key) for junk, key in self._junk))

    async def shows(self, name, value):
        await eventually(lambda: metric(self.coordinator, name) == value)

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


@pytest.mark.parametrize("limit", [{}, {"server": 100 * QUOTA, "account": "TABLES"}])
async def test_finished_tables_never_take_the_room_of_a_live_one(store, limit):
    client = await store.start(**limit)
    first, live = await closed_table(client), await client.create_table(friends(bots=3))

    async def fill_with_finished_tables():
        with pytest.raises(Refused, match="the store is nearly full") as refused:  # noqa: PT012
            while True:
                await closed_table(client)
        assert refused.value.code == "at_capacity"

    await asyncio.gather(*(fill_with_finished_tables() for _ in range(8)))
    async with client.seat(token(live)) as seat:
        await play_on(seat)
    assert mismatches(await client.record(live.table.id)) == []
    assert (await client.record(first)).closed == "closed_by_studio"
    assert metric(store.coordinator, "store_limit_bytes") == QUOTA
    assert 0.7 * QUOTA < metric(store.coordinator, "store_used_bytes") < QUOTA
    assert "violation" not in store.server.log.read_text().lower()


async def test_a_burst_of_new_tables_is_refused_before_it_fills_the_store(store):
    client = await store.start()
    seated = await asyncio.gather(*(accepts_a_table(client) for _ in range(150)))
    assert 20 < len(list(filter(None, seated))) < 150
    assert metric(store.coordinator, "store_limit_bytes") == QUOTA  # No write was refused.


async def test_a_stated_quota_counts_if_it_is_the_lower_and_room_is_noticed(store):
    client = await store.start(server=100 * QUOTA, quota_bytes=QUOTA)
    finished = await store.bucket("coordinator", "finished")
    await finished.put("old", b"x" * QUOTA, ABSENT)
    await store.shows("store_has_room", 0)
    assert (await refusal(client.create_table(friends()))).code == "at_capacity"
    await finished.delete("old")
    await eventually(lambda: accepts_a_table(client))


@pytest.mark.parametrize(
    ("limit", "filler"),
    [({}, "dealer"), ({"server": 100 * QUOTA, "account": "TABLES"}, "coordinator")],
)
async def test_a_live_table_ends_on_the_reserve_when_others_fill_the_store(store, limit, filler):
    client = await store.start(**limit)
    live = await client.create_table(friends(bots=3))
    await store.fill(filler)
    await store.shows("store_has_room", 0)
    assert (await refusal(client.create_table(friends()))).code == "at_capacity"
    async with client.seat(token(live)) as seat:
        await play_on(seat)
    assert mismatches(await client.record(live.table.id)) == []


async def test_with_the_reserve_used_up_tables_wait_and_the_lease_and_records_go_on(store):
    client = await store.start()
    first, live = await closed_table(client), await client.create_table(friends(bots=3))
    async with client.seat(token(live)) as seat:
        await seat.ready()
        update = await until(seat, my_turn)
        for gauge in ("store_has_room", "store_writable"):
            await store.fill()
            await store.shows(gauge, 0)
        moving = asyncio.ensure_future(seat.move(update.table.turn, update.view["legal"][0]))
        assert await store.lease_is_renewed()
        assert (await client.record(first)).closed == "closed_by_studio"
        assert not moving.done()

        await store.empty()
        await store.add_coordinator()  # It tries the store afresh, as ours would in a minute.
        await moving
        await play_on(seat)
    record = await client.record(live.table.id)
    assert update.table.turn not in record.forced
    assert mismatches(record) == []


async def test_room_that_others_give_back_is_found_again(store):
    client = await store.start(retry_seconds=0.3)
    await store.fill()
    await store.shows("store_has_room", 0)
    await store.empty()
    await eventually(lambda: accepts_a_table(client))
    await store.shows("store_limit_bytes", QUOTA)


async def test_a_table_waits_for_its_reveal_while_the_dealers_own_account_is_full(store):
    client = await store.start(server=100 * QUOTA, account="SEEDS")
    first, live = await closed_table(client), await client.create_table(friends())
    await store.fill()
    await client.close_table(live.table.id)
    assert await store.lease_is_renewed()
    assert (await client.table(live.table.id)).stage == "ending"
    assert (await client.record(first)).closed == "closed_by_studio"
    await store.empty()
    assert (await finished_record(client, live.table.id)).closed == "closed_by_studio"

"""The webhook `table.turn`, from a correspondence table to the studio's backend."""

import json
from contextlib import AsyncExitStack

import pytest
from standardwebhooks import Webhook

from emptyseat.api.tables import DAY
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import Client, NewPlayer, NewTable, TableSettings
from emptyseat.tools.stack.local import Plan, Stack
from tests.archiver.helpers import every_row, keys_become
from tests.archiver.receiver import NEW
from tests.faults.deployment import revive
from tests.rig import eventually, finished_record
from tests.support import ROOT

PLAYERS = ["asha-id", "bilal-id"]


async def dealt_table(client, turn_seconds=DAY):
    settings = TableSettings(correspondence=True, turn_seconds=turn_seconds)
    people = [NewPlayer(id=each) for each in PLAYERS]
    seated = await client.create_table(
        NewTable(game="thulla", seats=2, players=people, settings=settings)
    )
    async with AsyncExitStack() as sockets:
        for ticket in seated.tickets:
            await (await sockets.enter_async_context(client.seat(ticket.token))).ready()

        async def begun():
            return (await client.table(seated.table.id)).to_move is not None

        await eventually(begun)
    return seated


def turns(receiver):
    events = (Webhook(NEW).verify(body, headers) for _, body, headers in receiver.heard)
    return {each["data"]["turn"]: each["data"] for each in events if each["type"] == "table.turn"}


async def move_when_told(client, seated, receiver, turn):
    notice = await eventually(lambda: turns(receiver).get(turn), 120)
    async with client.seat(seated.tickets[notice["seat"]].token) as seat:
        await seat.move(turn, seat.latest.view["legal"][0])
    return notice


async def test_players_who_move_only_when_told_hear_of_each_turn_and_of_no_card(
    rig, database, receiver
):
    client = await rig.everything(games=())
    await receiver.listen()
    await rig.archiver(database, webhook=receiver.settings)
    seated = await dealt_table(client)
    for turn in range(3):
        notice = await move_when_told(client, seated, receiver, turn)
        assert notice.keys() == {"table", "turn", "seat", "player_id", "deadline"}
        assert (notice["table"], notice["player_id"]) == (seated.table.id, PLAYERS[notice["seat"]])
    await keys_become(rig, "turns", [])
    await eventually(lambda: "table.turn" not in every_row(database))


async def test_an_erasure_drops_the_turns_that_are_still_to_be_sent(rig, database, receiver):
    client = await rig.everything(games=())
    await rig.archiver(database, webhook=receiver.settings)
    table_id = (await dealt_table(client)).table.id
    await eventually(lambda: "table.turn" in every_row(database))
    await client.close_table(table_id)
    await finished_record(client, table_id)
    for player in PLAYERS:
        await client.erase_player(player)
    assert "-id" not in every_row(database)


async def test_a_dead_address_keeps_no_turn_past_its_deadline(rig, database, receiver):
    client = await rig.everything(games=())
    await rig.archiver(database, webhook=receiver.settings)
    table_id = (await dealt_table(client, turn_seconds=2)).table.id
    await eventually(lambda: "table.turn" in every_row(database))
    await client.close_table(table_id)
    await eventually(lambda: "table.turn" not in every_row(database))


async def test_nothing_is_kept_without_an_archiver_or_without_a_webhook(rig, database):
    client, bucket = await rig.everything(games=()), Bucket(await rig.bus(), "turns")

    async def written_by_a_table():
        asleep = rig.readings().total("emptyseat_sleeping_tables")
        await dealt_table(client)
        await eventually(lambda: rig.readings().total("emptyseat_sleeping_tables") > asleep)
        return (await bucket.status()).latest_revision

    assert await written_by_a_table() == 0
    await rig.archiver(database)
    await client.erase_player("nobody")  # It answers only once it has its consumer.
    assert await written_by_a_table() == 1
    await keys_become(rig, "turns", [])
    assert "table.turn" not in every_row(database)


async def test_a_turn_of_version_1_is_posted_and_a_corrupt_one_holds_up_nothing(
    rig, database, receiver
):
    await rig.everything(games=())
    sample, bucket = ROOT / "tests/formats/turn-v1.json", Bucket(await rig.bus(), "turns")
    await bucket.put("a.corrupt", b"{", ABSENT)
    await bucket.put("a.sample", sample.read_bytes(), ABSENT)
    await receiver.listen()
    await rig.archiver(database, webhook=receiver.settings)
    [(_, body, headers)] = await eventually(lambda: receiver.heard)
    stored = json.loads(sample.read_bytes())
    assert (headers["webhook-id"], json.loads(body)) == (stored["id"], stored["event"])
    await keys_become(rig, "turns", [])


@pytest.mark.chaos
@pytest.mark.timeout(600)
async def test_every_turn_is_posted_through_kills_of_each_service(receiver):
    env = {"EMPTYSEAT_WEBHOOK_URL": str(receiver.settings.url), "EMPTYSEAT_WEBHOOK_SECRET": NEW}
    await receiver.listen()
    async with (
        Stack(Plan(games=["thulla"], archivers=1, archiver_env=env)) as stack,
        Client(stack.gateway_urls, stack.api_key, 120) as client,
    ):
        seated = await dealt_table(client)
        for turn, process in enumerate(stack.processes.values()):
            await move_when_told(client, seated, receiver, turn)
            process.kill()  # While the next turn's notice is on its way.
            await revive(stack)
        await move_when_told(client, seated, receiver, len(stack.processes))

import asyncio
import time
from dataclasses import replace
from email.utils import formatdate

import msgspec
import pytest
from aiohttp import web
from standardwebhooks import Webhook, WebhookVerificationError

from emptyseat.archiver.webhook import read_address
from emptyseat.client import Result
from tests.archiver.helpers import closed_table, listed, lobby
from tests.archiver.receiver import NEW, OLD, WRONG
from tests.rig import eventually


def tries(rig, outcome):
    return rig.readings().total("emptyseat_webhooks_total", outcome=outcome)


async def test_the_standard_library_accepts_our_signature_with_either_secret(
    rig, database, receiver
):
    client = await rig.everything(games=())
    await receiver.listen()
    await rig.archiver(database, webhook=receiver.settings)
    await closed_table(client, lobby(name="Āshā\0", metadata={"stake": 5}))
    [(_, body, headers)] = await eventually(lambda: receiver.heard)
    event = Webhook(NEW).verify(body, headers)
    assert Webhook(OLD).verify(body, headers) == event
    assert (event["type"], event["timestamp"]) == ("table.ended", event["data"]["ended_at"])
    assert headers["webhook-id"] == event["data"]["id"]
    assert [msgspec.convert(event["data"], Result)] == await listed(client, 1)
    with pytest.raises(WebhookVerificationError):
        Webhook(WRONG).verify(body, headers)


async def test_a_failure_is_tried_again_under_the_same_id_and_no_redirect_is_followed(
    rig, database, receiver
):
    client = await rig.everything(games=())
    receiver.status = 307
    await receiver.listen()
    await rig.archiver(database, webhook=receiver.settings)
    await closed_table(client)
    await eventually(lambda: len(receiver.heard) >= 2)
    receiver.status = 204
    await eventually(lambda: tries(rig, "sent") == 1)
    await eventually(lambda: rig.readings().total("emptyseat_webhook_wait_seconds") == 0)
    assert len({(path, headers["webhook-id"]) for path, _, headers in receiver.heard}) == 1


async def test_a_dead_address_holds_up_nothing_and_later_gets_no_erased_name(
    rig, database, receiver
):
    client = await rig.everything(games=())
    await rig.archiver(database, webhook=receiver.settings, grace_seconds=0)
    for _ in range(2):
        await closed_table(client, lobby("an-id", "A Name"))
    await listed(client, 2)
    await eventually(lambda: rig.readings().total("emptyseat_webhook_wait_seconds") > 0)
    assert await client.erase_player("an-id") == 2
    failures = tries(rig, "failed")
    await eventually(lambda: tries(rig, "failed") > failures)  # Any try in flight is now over.
    await receiver.listen()
    await eventually(lambda: tries(rig, "sent") == 2)
    assert not [body for _, body, _ in receiver.heard if b"an-id" in body or b"A Name" in body]


async def test_a_slow_post_holds_up_no_later_one(rig, database, receiver):
    async def slowly():
        await may_answer.wait()
        return web.Response()

    client, may_answer = await rig.everything(games=()), asyncio.Event()
    receiver.answers = [slowly]
    await receiver.listen()
    await rig.archiver(database, webhook=replace(receiver.settings, timeout_seconds=60))
    await closed_table(client)
    await eventually(lambda: receiver.heard)
    await closed_table(client)
    try:
        await eventually(lambda: tries(rig, "sent") == 1, timeout=10)
    finally:
        may_answer.set()
    await eventually(lambda: tries(rig, "sent") == 2)
    assert len(receiver.heard) == 2


@pytest.mark.parametrize(
    ("status", "retry_after"),
    [(429, lambda: "1"), (503, lambda: formatdate(time.time() + 2, usegmt=True))],
)
async def test_no_archiver_posts_anything_until_retry_after(
    rig, database, receiver, status, retry_after
):
    async def not_now():
        times.append(time.time())
        return web.Response(status=status, headers={"Retry-After": retry_after()})

    async def gladly():
        times.append(time.time())
        return web.Response()

    client, times = await rig.everything(games=()), []
    receiver.answers = [not_now, gladly, gladly]
    await receiver.listen()
    for _ in range(2):
        await rig.archiver(database, webhook=replace(receiver.settings, longest_retry_seconds=60))
    await closed_table(client)
    await eventually(lambda: tries(rig, "failed"))
    await closed_table(client)
    await eventually(lambda: tries(rig, "sent") == 2)
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize("header", ["", "soon", "-5", "nan", "9" * 5000, "1 Jan 99999 00:00 GMT"])
async def test_a_senseless_retry_after_stops_nothing(rig, tmp_path, receiver, header):
    async def not_now():
        return web.Response(status=429, headers={"Retry-After": header})

    client = await rig.everything(games=())
    receiver.answers = [not_now]
    await receiver.listen()
    await rig.archiver(f"sqlite:///{tmp_path}/archive.db", webhook=receiver.settings)
    await closed_table(client)
    await eventually(lambda: tries(rig, "sent") == 1)


async def test_the_address_arrives_as_it_was_written(rig, tmp_path, receiver):
    client = await rig.everything(games=())
    await receiver.listen()
    url = read_address(f"{receiver.settings.url}/a%2Fb%3Ac%40d/é?sig=%2F%3A%40%2B+é x")
    database = f"sqlite:///{tmp_path}/archive.db"
    await rig.archiver(database, webhook=replace(receiver.settings, url=url))
    await closed_table(client)
    [(path, _, _)] = await eventually(lambda: receiver.heard)
    assert path == "/in/a%2Fb%3Ac%40d/%C3%A9?sig=%2F%3A%40%2B+%C3%A9%20x"


async def test_a_rollout_that_adds_the_settings_skips_no_result(rig, database, receiver):
    client = await rig.everything(games=())
    await receiver.listen()
    await rig.archiver(database)
    await closed_table(client)
    await listed(client, 1)
    async with rig.new_archiver(database, webhook=receiver.settings):
        pass
    since = await closed_table(client)  # Stored by the archiver that has no settings.
    await listed(client, 2)
    await rig.archiver(database, webhook=receiver.settings)
    await eventually(lambda: tries(rig, "sent"), timeout=10)
    assert [msgspec.json.decode(body)["data"]["table"] for _, body, _ in receiver.heard] == [since]

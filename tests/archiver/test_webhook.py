from base64 import b64encode
from contextlib import AsyncExitStack

import msgspec
import pytest
from aiohttp import web
from standardwebhooks import Webhook, WebhookVerificationError

from emptyseat.archiver.webhook import WebhookSettings, read_address, read_keys
from emptyseat.client import Result
from emptyseat.runtime.ops import listening
from tests.archiver.helpers import closed_table, listed, lobby
from tests.rig import PORTS, eventually

NEW, OLD, WRONG = (f"whsec_{b64encode(bytes([n]) * 32).decode()}" for n in range(3))


class Receiver:
    """A studio's backend, which answers with `status` once it is listening."""

    def __init__(self, running):
        self.status, self.heard = 200, []
        self._running, self._port = running, PORTS.take()
        url, keys = read_address(f"http://127.0.0.1:{self._port}/in"), read_keys(f"{NEW},{OLD}")
        self.settings = WebhookSettings(url, keys, 5, 0.02, 0.05)

    async def listen(self):
        app = web.Application()
        app.router.add_route("*", "/{path}", self._hear)
        await self._running.enter_async_context(listening(app, "127.0.0.1", self._port, "port"))

    async def _hear(self, request):
        self.heard.append((request.path, await request.read(), dict(request.headers)))
        return web.Response(status=self.status, headers={"Location": "/elsewhere"})


@pytest.fixture
async def receiver():
    async with AsyncExitStack() as running:
        yield Receiver(running)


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

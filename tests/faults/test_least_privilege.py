"""Each service's own credentials, on a stack that runs over TLS with the shipped permissions."""

import asyncio
import dataclasses
import sys
from contextlib import asynccontextmanager
from itertools import product

import grpc
import pytest
import trustme

from emptyseat.bus.bucket import Bucket
from emptyseat.bus.connection import Bus
from emptyseat.bus.questions import NoResponders
from emptyseat.client import Client
from emptyseat.dealer_api.v1 import dealer_pb2, dealer_pb2_grpc
from emptyseat.errors import BadInput, Unavailable
from emptyseat.tools.stack.local import Plan
from emptyseat.tools.stack.nats_node import Tls
from emptyseat.tools.stack.process import LOOPBACK, Process
from tests.faults.crowd import crowd_in_mid_game
from tests.faults.deployment import connected, metric, running, stored_keys
from tests.rig import PORTS, eventually

WORKER, OUTSIDE_BOT = "worker-thulla", "bot-thulla-mine"
READ_TABLE = "$JS.API.STREAM.MSG.GET.KV_tables"
SECRETS = ["views.>", "tables.>", "$KV.>", "_INBOX_coordinator.>", "_INBOX_gateway.>", ">"]
MAY_NOT_HEAR = {
    "archiver": ["tables.>", "views.>", "bots.>", "$KV.>", "_INBOX_coordinator.>"],
    WORKER: [*SECRETS, "bots.euchre.hard", "bots.>"],
    OUTSIDE_BOT: [*SECRETS, "bots.thulla.hard", "bots.thulla.*"],
    "caller": [*SECRETS, "bots.>"],
    "gateway": ["tables.>", "$KV.>", "_INBOX_coordinator.>", "bots.>"],
    "coordinator": ["$KV.>", "_INBOX_dealer.>"],
    "dealer": SECRETS,
}
STORE = [READ_TABLE, "$JS.API.STREAM.MSG.GET.KV_seeds", "$KV.tables.1.a", "views.a.0"]
MAY_NOT_SAY = {
    "archiver": [READ_TABLE, "$KV.tables.0.a", "tables.0.a", "$JS.API.STREAM.PURGE.KV_finished"],
    WORKER: [*STORE, "tables.1.a", "bots.thulla.hard"],
    OUTSIDE_BOT: [*STORE, "tables.1.a", "bots.thulla.hard"],
    "caller": [*STORE, "tables.1.a"],
    "gateway": STORE,
}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    tls = Tls(folder / "ca.pem", folder / "cert.pem", folder / "key.pem")
    certificate = authority.issue_cert(LOOPBACK)
    authority.cert_pem.write_to_path(tls.ca)
    certificate.cert_chain_pems[0].write_to_path(tls.cert)
    certificate.private_key_pem.write_to_path(tls.key)
    with running(Plan(games=["thulla"], outside_bots=[("thulla", "mine")], tls=tls)) as stack:
        yield stack


async def ignore(message):
    pass


async def test_a_game_is_played_over_tls(stack):
    async with (
        Client(stack.gateway_urls, stack.api_key) as client,
        crowd_in_mid_game(client, ["thulla"]),
    ):
        pass
    assert await metric("move_phase_seconds_sum", *stack.all("coordinator")) > 0
    assert "TLS required for client connections" in stack.processes["nats-0"].log.read_text()


async def test_a_server_that_another_authority_vouches_for_is_not_trusted(stack, tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    bus = Bus(dataclasses.replace(stack.bus("gateway"), ca_file=tmp_path / "other.pem"), "gateway")
    connecting = asyncio.create_task(bus.connect())
    await eventually(lambda: "CERTIFICATE_VERIFY_FAILED" in bus.trouble())
    connecting.cancel()
    await asyncio.wait([connecting])


async def test_no_user_may_hear_what_is_not_its_own(stack):
    for user, subjects in MAY_NOT_HEAR.items():
        async with connected(stack, user) as bus:
            for subject, queue in product(subjects, ["", "workers"]):
                with pytest.raises(BadInput, match="may not subscribe"):
                    await bus.serve(subject, ignore, queue)


async def test_a_worker_hears_its_own_game_only_by_taking_its_turn_in_the_queue(stack):
    async with connected(stack, WORKER) as bus:
        await bus.serve("bots.thulla.unused", ignore, "workers")
        with pytest.raises(BadInput, match="may not subscribe"):
            await bus.serve("bots.thulla.hard", ignore)


async def test_only_the_coordinator_may_reach_tables_or_publish_views(stack):
    for user, subjects in MAY_NOT_SAY.items():
        async with connected(stack, user) as bus:
            for subject in subjects:
                bus.publish(subject, b"{}")
                denial = f'permissions violation for publish to "{subject.lower()}"'
                await eventually(lambda denial=denial: denial in str(bus.client.last_error))


async def test_the_coordinator_and_the_dealer_cannot_read_each_others_buckets(stack):
    for owner, other, bucket in [
        ("dealer", "coordinator", "seeds"),
        ("coordinator", "dealer", "tables"),
    ]:
        assert isinstance(await stored_keys(stack, owner, bucket), list)
        async with connected(stack, other) as bus:
            with pytest.raises(Unavailable, match="stream not found"):
                await Bucket(bus, bucket).get("any")
            with pytest.raises(NoResponders):
                await Bucket(bus, bucket).put("any", b"", 0)


async def test_a_caller_cannot_have_a_workers_answer_sent_into_a_bucket(stack):
    async with connected(stack, "caller") as bus:
        bus.publish("bots.thulla.easy", b"{}", reply="$KV.invites.planted")
        assert await bus.request("bots.thulla.easy", b"{}", timeout=30)  # It answers in order.
    assert "planted" not in await stored_keys(stack, "coordinator", "invites")


@asynccontextmanager
async def answering(stack, user, level, answer):
    """A bot that answers to whatever reply subject it is given. Yields the requests answered."""
    answered = []
    async with connected(stack, user) as bot:

        async def respond(request):
            bot.publish(request.reply, answer, reply="_INBOX.overheard")
            answered.append(request)

        await bot.serve(f"bots.thulla.{level}", respond, "workers")
        yield answered


@pytest.mark.parametrize(("user", "level"), [(OUTSIDE_BOT, "mine"), (WORKER, "spare")])
async def test_a_caller_and_a_bot_together_reach_no_bucket_table_or_view(stack, user, level):
    async def hear(message):
        if b"not enabled for account" not in message.data:  # JetStream's refusal.
            heard.append(message.subject)

    heard, key = [], f"kept-from-{user}"
    targets = [READ_TABLE, "$KV.invites.planted", "$JS.API.STREAM.PURGE.KV_invites"]
    targets += ["tables.99.a", "views.a.0", "feeds.a"]
    async with (
        connected(stack, "coordinator") as coordinator,
        connected(stack, "gateway") as gateway,
        connected(stack, "caller") as caller,
        answering(stack, user, level, b"{}") as answered,
    ):
        await Bucket(coordinator, "invites").put(key, b"{}", 0)
        await coordinator.serve("tables.99.a", hear)
        await gateway.serve("views.a.0", hear)
        await gateway.serve("feeds.a", hear)
        await caller.serve("_INBOX.overheard", hear)
        for target in targets:
            caller.publish(f"bots.thulla.{level}", b"{}", reply=target)
        await eventually(lambda: len(answered) == len(targets))
        # The bot answers in order, so by the end of these all else has been delivered.
        for asker in (caller, coordinator, gateway):
            assert await asker.request(f"bots.thulla.{level}", b"{}", timeout=30) == b"{}"
        keys = await stored_keys(stack, "coordinator", "invites")
    assert key in keys
    assert "planted" not in keys
    assert heard == []


async def test_a_caller_and_a_bot_together_cannot_answer_in_a_coordinators_place(stack):
    async with (
        connected(stack, "coordinator") as coordinator,
        connected(stack, "gateway") as gateway,
        connected(stack, "caller") as caller,
        answering(stack, OUTSIDE_BOT, "mine", b"forged") as answered,
    ):

        async def answer_after_the_forger(request):
            inbox = answered[0].reply.rpartition(".")[0]
            for serial in range(10):
                caller.publish("bots.thulla.mine", b"{}", reply=f"{inbox}.{serial}")
            await eventually(lambda: len(answered) == 11)
            await coordinator.request("bots.thulla.mine", b"{}", timeout=30)  # It answers in order.
            coordinator.respond(request, b"true")

        await coordinator.serve("tables.99.b", answer_after_the_forger)
        await gateway.request("bots.thulla.mine", b"{}", timeout=30)
        assert await gateway.request("tables.99.b", b"{}", timeout=30) == b"true"


async def test_whoever_asks_for_a_level_that_nobody_serves_is_told_at_once(stack):
    for user in ("caller", "coordinator", "gateway"):
        async with connected(stack, user) as bus:
            with pytest.raises(NoResponders):
                await bus.request("bots.thulla.nobodys", b"{}", timeout=30)


async def test_each_request_goes_to_one_bot_of_the_queue(stack):
    async with (
        connected(stack, "coordinator") as coordinator,
        answering(stack, OUTSIDE_BOT, "mine", b"{}") as first,
        answering(stack, OUTSIDE_BOT, "mine", b"{}") as second,
    ):
        for _ in range(40):
            await coordinator.request("bots.thulla.mine", b"{}", timeout=30)
    assert len(first) + len(second) == 40
    assert first
    assert second


async def test_the_dealer_serves_only_its_token_and_only_over_tls(stack):
    async def status(channel, token):
        metadata = [("authorization", f"Bearer {token}")] if token else []
        async with channel:
            stub = dealer_pb2_grpc.DealerServiceStub(channel)
            return await stub.Open(dealer_pb2.OpenRequest(), metadata=metadata, timeout=30).code()

    def secure():
        trust = grpc.ssl_channel_credentials(stack.plan.tls.ca.read_bytes())
        return grpc.aio.secure_channel(stack.dealer_target, trust, options)

    options = [("grpc.enable_http_proxy", 0)]
    assert await status(secure(), stack.dealer_token) == grpc.StatusCode.OK
    assert await status(secure(), stack.api_key) == grpc.StatusCode.UNAUTHENTICATED
    assert await status(secure(), None) == grpc.StatusCode.UNAUTHENTICATED
    plain = grpc.aio.insecure_channel(stack.dealer_target, options)
    assert await status(plain, stack.dealer_token) == grpc.StatusCode.UNAVAILABLE


async def test_a_denied_subscription_fails_the_start_up_and_names_the_subject(stack, tmp_path):
    command = [sys.executable, "-m", "emptyseat", "worker", "--game", "euchre", "--level", "hard"]
    env = {**stack.bus_env(WORKER), "EMPTYSEAT_OPS_PORT": str(PORTS.take())}
    worker = Process("worker", command, env, tmp_path / "log", ready_url="")
    worker.start()
    try:
        await eventually(lambda: not worker.running, 60)
    finally:
        status = await worker.stop()
    assert status == 2
    assert "'worker-thulla' may not subscribe to bots.euchre.hard" in worker.log.read_text()

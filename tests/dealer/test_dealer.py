"""The dealer, over real gRPC."""

import asyncio
from contextlib import AsyncExitStack

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from emptyseat import dealing
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.dealer_api import MAX_BATCH
from emptyseat.dealer_api.client import CLOSES_A_CALL, MAX_ANSWER_BYTES, DealerAddress, DealerClient
from emptyseat.dealer_api.v1 import dealer_pb2 as pb
from emptyseat.dealer_api.v1.dealer_pb2_grpc import DealerServiceStub
from emptyseat.runtime.tasks import cancel
from tests.rig import DEALER_TOKEN, PORTS
from tests.support import ROOT

SALT = dealing.table_salt([b"lucky", b""])
OTHER_SALT = dealing.table_salt([b"", b""])
SERVICE = "emptyseat.dealer_api.v1.DealerService"


class Caller:
    def __init__(self, channel, token=DEALER_TOKEN):
        self.channel = channel
        self.stub = DealerServiceStub(channel)
        self.metadata = (("authorization", f"Bearer {token}"),) if token else ()

    async def open(self, *ids):
        return await self._call(self.stub.Open, pb.OpenRequest(match_ids=ids))

    async def close(self, *ids, reveal=False):
        return await self._call(self.stub.Close, pb.CloseRequest(match_ids=ids, reveal=reveal))

    async def reveal(self, *ids):
        return await self._call(self.stub.Reveal, pb.RevealRequest(match_ids=ids))

    async def shuffle(self, *ids, salt=SALT, number=0, size=52):
        items = [{"match_id": id, "salt": salt, "number": number, "size": size} for id in ids]
        return await self._call(self.stub.Shuffle, pb.ShuffleRequest(items=items))

    async def _call(self, method, request):
        results = list((await method(request, metadata=self.metadata, timeout=30)).results)
        return results[0] if len(results) == 1 else results


@pytest.fixture
async def new_dealer(rig):
    async with AsyncExitStack() as channels:

        async def start():
            await rig.dealer(port := PORTS.take())
            channel = grpc.aio.insecure_channel(f"127.0.0.1:{port}")
            return Caller(await channels.enter_async_context(channel))

        yield start


@pytest.fixture
async def dealer(new_dealer):
    return await new_dealer()


async def test_a_close_reveals_the_seed_only_if_asked_and_again_when_repeated(dealer):
    opened = await dealer.open("quiet", "told")
    assert not (await dealer.close("quiet")).seed
    for _ in range(2):
        seeds = [each.seed for each in await dealer.close("quiet", "told", reveal=True)]
        assert list(map(dealing.commitment, seeds)) == [each.commitment for each in opened]
    assert (await dealer.shuffle("told")).refusal.reason == pb.Refusal.REASON_CLOSED


async def test_many_shuffles_of_a_match_in_one_call_read_and_bind_its_seed_once(dealer, rig):
    await dealer.open("dice")
    bus, subjects = await rig.bus(), []
    for subject in ("$JS.API.STREAM.MSG.GET.KV_seeds", "$KV.seeds.>"):
        await bus.serve(subject, lambda message: subjects.append(message.subject))
    items = [{"match_id": "dice", "salt": SALT, "number": n, "size": 6} for n in range(64)]
    items.append({"match_id": "dice", "salt": SALT, "size": 0})
    *rolls, empty = await dealer._call(dealer.stub.Shuffle, pb.ShuffleRequest(items=items))
    await bus.confirm()
    assert subjects == ["$JS.API.STREAM.MSG.GET.KV_seeds", "$KV.seeds.dice"]
    assert empty.refusal.reason == pb.Refusal.REASON_INVALID
    seed = (await dealer.close("dice", reveal=True)).seed
    assert [roll.order for roll in rolls] == [dealing.shuffle(seed, SALT, n, 6) for n in range(64)]


async def test_a_crowd_of_matches_is_closed_in_several_calls(rig):
    await rig.dealer()
    client = DealerClient(DealerAddress(f"127.0.0.1:{rig.dealer_port}", DEALER_TOKEN))
    running = asyncio.create_task(client.run())
    try:
        ids = [f"match-{n}" for n in range(2 * CLOSES_A_CALL + 1)]
        commitments = await asyncio.gather(*map(client.open, ids))
        seeds = await asyncio.gather(*map(client.close_and_reveal, ids))
    finally:
        await cancel({running})
    assert list(map(dealing.commitment, seeds)) == commitments
    assert rig.readings().total("emptyseat_dealer_calls_total", method="Close") == 3


async def test_the_revealed_seed_gives_the_commitment_and_every_shuffle(dealer):
    ids = [f"match-{n}" for n in range(20)]
    opened, dealt = await dealer.open(*ids), await dealer.shuffle(*ids, number=3, size=78)
    await dealer.close(*ids)
    seeds = [result.seed for result in await dealer.reveal(*ids)]
    assert len(set(seeds)) == len(ids)
    assert [each.commitment for each in opened] == [dealing.commitment(seed) for seed in seeds]
    assert [list(each.order) for each in dealt] == [dealing.shuffle(s, SALT, 3, 78) for s in seeds]


async def test_any_replica_serves_any_match_and_every_call_can_be_repeated(new_dealer):
    replicas = [await new_dealer(), await new_dealer()] * 4
    for call in (Caller.open, Caller.shuffle, Caller.close, Caller.reveal):
        first, *others = await asyncio.gather(*(call(replica, "match") for replica in replicas))
        assert not first.HasField("refusal")
        assert all(other == first for other in others)


async def test_a_reveal_before_the_close_is_refused(dealer):
    await dealer.open("match")
    result = await dealer.reveal("match")
    assert (result.refusal.reason, result.seed) == (pb.Refusal.REASON_NOT_CLOSED, b"")


async def test_a_closed_match_is_never_shuffled_or_opened_again(dealer):
    await dealer.open("match")
    await dealer.close("match")
    assert (await dealer.shuffle("match")).refusal.reason == pb.Refusal.REASON_CLOSED
    assert (await dealer.open("match")).refusal.reason == pb.Refusal.REASON_CLOSED


async def test_of_two_racing_salts_one_is_bound_and_the_other_refused(dealer):
    await dealer.open("match")
    results = await asyncio.gather(*(dealer.shuffle("match", salt=s) for s in (SALT, OTHER_SALT)))
    assert sorted(len(result.order) for result in results) == [0, 52]
    assert pb.Refusal.REASON_OTHER_SALT in [result.refusal.reason for result in results]


async def test_one_bad_item_spares_the_rest_of_its_call(dealer):
    await dealer.open("match")
    good, unknown, wild = await dealer.shuffle("match", "nobody", "a.>")
    assert len(good.order) == 52
    assert unknown.refusal.reason == pb.Refusal.REASON_UNKNOWN_MATCH
    assert wild.refusal.reason == pb.Refusal.REASON_INVALID
    for wrong in ({"size": 0}, {"size": 4097}, {"salt": b"short"}):
        assert (await dealer.shuffle("match", **wrong)).refusal.reason == pb.Refusal.REASON_INVALID


async def test_a_call_past_the_limit_is_refused_whole(dealer):
    with pytest.raises(grpc.aio.AioRpcError) as refused:
        await dealer.open(*map(str, range(MAX_BATCH + 1)))
    assert refused.value.code() == grpc.StatusCode.INVALID_ARGUMENT


@pytest.mark.parametrize("token", [None, "not-the-dealers-token"])
async def test_no_call_works_without_the_token(dealer, token):
    stranger = Caller(dealer.channel, token)
    for call in (Caller.open, Caller.shuffle, Caller.close, Caller.reveal):
        with pytest.raises(grpc.aio.AioRpcError) as refused:
            await call(stranger, "match")
        assert refused.value.code() == grpc.StatusCode.UNAUTHENTICATED


async def test_health_and_reflection_need_no_token(dealer):
    request = health_pb2.HealthCheckRequest(service=SERVICE)
    health = await health_pb2_grpc.HealthStub(dealer.channel).Check(request)
    assert health.status == health_pb2.HealthCheckResponse.SERVING
    reflection = reflection_pb2_grpc.ServerReflectionStub(dealer.channel)
    request = reflection_pb2.ServerReflectionRequest(list_services="")
    [answer] = [each async for each in reflection.ServerReflectionInfo(iter([request]))]
    assert SERVICE in [service.name for service in answer.list_services_response.service]


async def test_a_seed_stored_by_the_first_release_still_deals(rig, dealer):
    sample = (ROOT / "tests/formats/seed-v1.json").read_bytes()
    await Bucket(await rig.bus(), "seeds").put("old", sample, ABSENT)
    dealt = await dealer.shuffle("old")
    assert list(dealt.order) == dealing.shuffle(bytes(range(32)), SALT, 0, 52)


async def test_a_seed_of_a_newer_version_is_refused_and_left_alone(rig, dealer):
    seeds, newer = Bucket(await rig.bus(), "seeds"), b'{"version": 2, "seed": "AAAA"}'
    await seeds.put("new", newer, ABSENT)
    assert (await dealer.shuffle("new")).refusal.reason == pb.Refusal.REASON_UNREADABLE
    assert (await seeds.get("new")).value == newer


def test_a_full_batch_of_the_largest_shuffles_fits_in_one_call():
    size, grpcs_default = dealing.MAX_SHUFFLE_SIZE, 4 << 20
    item = {"match_id": "m" * 64, "salt": SALT, "number": dealing.MAX_SHUFFLE_NUMBER, "size": size}
    assert MAX_BATCH * pb.ShuffleRequest(items=[item]).ByteSize() < grpcs_default
    answer = pb.ShuffleResponse(results=[{"order": range(size)}])
    assert MAX_BATCH * answer.ByteSize() < MAX_ANSWER_BYTES

"""A durable reader of a bucket's writes, which several processes share."""

import asyncio
from itertools import count
from typing import Any, NamedTuple

import msgspec
from nats.aio.msg import Msg

from emptyseat.bus.connection import Bus
from emptyseat.errors import Unavailable

_TIMEOUT = 2.0
_PULL_EXPIRED = "408"
_PULL_REFUSED = "409"
_NO_STREAM = 10059


class ConsumerRefused(Unavailable):
    """NATS won't make or serve the consumer, as when a limit of its own forbids it."""


class Delivery(NamedTuple):
    key: str
    value: bytes
    receipt: str


class Progress(NamedTuple):
    done_through: int
    """Every write up to this revision has been acknowledged."""
    waiting: int
    """How many have not."""


class _Cluster(msgspec.Struct):
    leader: str = ""


class _Error(msgspec.Struct):
    err_code: int = 0
    description: str = ""


class _Position(msgspec.Struct):
    stream_seq: int = 0


class _Info(msgspec.Struct):
    error: _Error | None = None
    cluster: _Cluster = msgspec.field(default_factory=_Cluster)
    ack_floor: _Position = msgspec.field(default_factory=_Position)
    num_pending: int = 0
    num_ack_pending: int = 0


class Consumer:
    """Each write goes to one process, and to another if it isn't acknowledged in time.

    Every method but `listen` and `acknowledge` raises Unavailable when the store doesn't answer.
    """

    def __init__(self, bus: Bus, bucket: str, name: str) -> None:
        self._bus = bus
        self._bucket = bucket
        self._name = name
        self._path = f"KV_{bucket}.{name}"
        self._inbox = bus.new_inbox()
        self._pulls = count()
        self._arrived: asyncio.Queue[Msg] = asyncio.Queue()

    async def listen(self) -> None:
        await self._bus.serve(f"{self._inbox}.*", self._arrived.put_nowait)

    async def create(self, redeliver_seconds: float) -> None:
        """A new consumer starts at the oldest key. One that exists keeps its place.

        The most that may be unacknowledged is left to the server, which may have a limit on it.
        """
        config = {
            "durable_name": self._name,
            "deliver_policy": "all",
            "ack_policy": "explicit",
            "ack_wait": int(redeliver_seconds * 1e9),
        }
        await self._call("DURABLE.CREATE", {"stream_name": f"KV_{self._bucket}", "config": config})

    async def fetch(self, most: int, seconds: float) -> list[Delivery]:
        """Whatever comes within `seconds`, or sooner once there are `most`."""
        reply = f"{self._inbox}.{next(self._pulls)}"
        pull = msgspec.json.encode({"batch": most, "expires": int(seconds * 1e9)})
        self._bus.publish(f"$JS.API.CONSUMER.MSG.NEXT.{self._path}", pull, reply)
        batch: list[Delivery] = []
        status, cause = "", "no answer"
        try:
            async with asyncio.timeout(seconds + _TIMEOUT):
                while len(batch) < most:
                    message = await self._arrived.get()
                    if message.subject == reply:
                        headers = message.headers or {}
                        status = headers.get("Status", "")
                        cause = headers.get("Description", status)
                        break
                    if message.reply:  # Otherwise it is the end of a pull that we gave up on.
                        key = message.subject.removeprefix(f"$KV.{self._bucket}.")
                        batch.append(Delivery(key, message.data, message.reply))
        except TimeoutError:
            pass
        if not batch and status != _PULL_EXPIRED:
            kind = ConsumerRefused if status == _PULL_REFUSED else Unavailable
            raise kind(f"JetStream didn't serve the consumer {self._path}: {cause}")
        return batch

    def acknowledge(self, batch: list[Delivery]) -> None:
        for delivery in batch:
            self._bus.publish(delivery.receipt, b"+ACK")

    async def progress(self) -> Progress:
        info = await self._call("INFO", None)
        if self._bus.client.in_a_cluster() and not info.cluster.leader:  # Its counts are all 0.
            raise Unavailable(f"the consumer {self._path} has no leader")
        return Progress(info.ack_floor.stream_seq, info.num_pending + info.num_ack_pending)

    async def _call(self, verb: str, body: dict[str, Any] | None) -> _Info:
        data = msgspec.json.encode(body) if body else b""
        reply = await self._bus.request(f"$JS.API.CONSUMER.{verb}.{self._path}", data, _TIMEOUT)
        info = msgspec.json.decode(reply, type=_Info)
        if info.error:
            # With no stream, no coordinator has started yet, and no table has finished.
            kind = Unavailable if info.error.err_code == _NO_STREAM else ConsumerRefused
            raise kind(f"JetStream refused the consumer {self._path}: {info.error.description}")
        return info

"""JetStream key-value buckets with compare-and-set.

This speaks to the bucket's stream directly, for three things that the client's own key-value
API doesn't give: reads that always come from the leader, deletes that leave no marker behind,
and a list of keys that needs no consumer.
"""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

import msgspec
import structlog

from emptyseat.bus.connection import Bus
from emptyseat.bus.group_commit import WRITE_IN_FLIGHT, WRONG_REVISION, GroupCommit, StoreError
from emptyseat.bus.servers import check_version
from emptyseat.bus.sizes import TooLarge
from emptyseat.errors import BadInput, Unavailable

log = structlog.get_logger()
T = TypeVar("T")

ABSENT = 0
"""The revision of a key that isn't there."""
DELETES_AT_ONCE = 16
"""By one process in one bucket. Each is a sync of its own, and NATS has one queue for everyone's
deletes and reads, so a crowd of them would hold up the read that renews a lease."""
_RETRY_SECONDS = 0.2
# A cluster turns a write away while another to the same key is in flight, without comparing the
# revisions. That one usually commits within milliseconds.
_IN_FLIGHT_PAUSES = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.2)
# JetStream's error codes.
_NO_MESSAGE = 10037
_SEQUENCE_NOT_FOUND = 10043
_OVER_THE_STREAMS_LIMIT = 10054
_DELETE_FAILED = 10057
_NO_STREAM = 10059
_NOT_A_CLUSTER = 10074


class Conflict(Exception):
    """The key is no longer at the revision that the writer knew: another write has committed."""


class Usage(NamedTuple):
    keys: int
    size: int
    """In bytes, of one replica."""


class Entry(NamedTuple):
    value: bytes
    revision: int


class Written(NamedTuple):
    key: str
    value: bytes
    revision: int
    at: float
    """The Unix time, by the server's clock."""


class Status(NamedTuple):
    latest_revision: int
    consumers: int
    expires: bool


class _Message(msgspec.Struct):
    seq: int
    subject: str
    time: datetime
    data: bytes = b""


class _State(msgspec.Struct):
    subjects: dict[str, int] = {}
    messages: int = 0
    size: int = msgspec.field(default=0, name="bytes")
    last_seq: int = 0
    consumer_count: int = 0


class _Cluster(msgspec.Struct):
    name: str = ""
    leader: str = ""


class _Config(msgspec.Struct):
    num_replicas: int = 1
    max_age: int = 0
    max_msgs_per_subject: int = 1
    allow_atomic: bool = False


class _Reply(msgspec.Struct):
    """The parts that we read of any JetStream reply."""

    error: StoreError | None = None
    message: _Message | None = None
    state: _State | None = None
    total: int = 0
    cluster: _Cluster | None = None
    config: _Config | None = None

    @property
    def clustered(self) -> bool:
        return bool(self.cluster and self.cluster.name)


_read_reply = msgspec.json.Decoder(_Reply).decode


async def patiently(attempt: Callable[[], Awaitable[T]]) -> T:
    """Repeats a harmless request until the store is there to answer it."""
    while True:
        try:
            return await attempt()
        except Unavailable:
            await asyncio.sleep(_RETRY_SECONDS)


class Bucket:
    """One key-value bucket. A write that is too large raises TooLarge at once.

    Every method but `open` and `save` raises Unavailable when the store doesn't answer.
    """

    def __init__(self, bus: Bus, name: str, *, in_memory: bool = False, values: int = 1) -> None:
        """`values` is how many of a key's latest are kept. With several, use `delete_all`."""
        self._values = values
        self._bus = bus
        self._name = name
        self._storage = "memory" if in_memory else "file"
        self._timeout = bus.settings.timings.store_seconds
        self._writes = GroupCommit(bus, self._timeout)
        self._deleting = asyncio.Semaphore(DELETES_AT_ONCE)
        self._prefix = f"$KV.{name}."

    async def open(self, replicas: int, keep_seconds: float = 0) -> None:
        """Waits for JetStream, and then does as `configure`."""
        check_version(self._bus)
        while True:
            try:
                return await self.configure(replicas, keep_seconds)
            except Unavailable as error:
                address = self._bus.settings.address
                log.warning("no_bucket", bucket=self._name, address=address, cause=str(error))
                await asyncio.sleep(1)

    async def get(self, key: str) -> Entry | None:
        reply = await self._call("MSG.GET", {"last_by_subj": self._prefix + key}, _NO_MESSAGE)
        return Entry(reply.message.data, reply.message.seq) if reply.message else None

    async def first_from(self, revision: int, pattern: str = ">") -> Written | None:
        """Of the keys that fit the pattern, the one at this revision, or else the lowest above."""
        body = {"seq": revision, "next_by_subj": self._prefix + pattern}
        reply = await self._call("MSG.GET", body, _NO_MESSAGE)
        if (found := reply.message) is None:
            return None
        key = found.subject.removeprefix(self._prefix)
        return Written(key, found.data, found.seq, found.time.timestamp())

    async def put(self, key: str, value: bytes, revision: int) -> int:
        """One try at a compare-and-set. After Unavailable, it may or may not have been stored."""
        for pause in _IN_FLIGHT_PAUSES:
            reply = await self._writes.write(self._prefix + key, value, revision)
            if reply.error is None:
                return reply.seq
            if reply.error.err_code == WRONG_REVISION:
                raise Conflict
            if reply.error.err_code == _OVER_THE_STREAMS_LIMIT:
                raise TooLarge(f"{len(value)} bytes are over the max_msg_size of KV_{self._name}")
            if reply.error.err_code != WRITE_IN_FLIGHT:
                raise Unavailable(f"JetStream refused a write: {reply.error.description}")
            await asyncio.sleep(pause)
        raise Unavailable("another write to the key is still in flight")

    async def save(self, key: str, value: bytes, revision: int) -> int:
        """A compare-and-set that outlasts outages, and settles a lost answer by reading."""
        in_doubt = False
        while True:
            try:
                return await self.put(key, value, revision)
            except Conflict:
                if not in_doubt:
                    raise
            except Unavailable as error:
                if not in_doubt and self._bus.connected:
                    log.warning("write_in_doubt", bucket=self._name, key=key, cause=str(error))
                in_doubt = True
            stored = await patiently(lambda: self.get(key)) or Entry(b"", ABSENT)
            if stored.value == value:
                return stored.revision
            if stored.revision != revision:
                raise Conflict
            # The first try may land yet, but it expects the same revision, so only one can.
            await asyncio.sleep(_RETRY_SECONDS)

    async def delete(self, key: str, revision: int | None = None) -> None:
        """Removes a key. Knowing its likely revision saves a read."""
        while True:
            if revision is not None and await self.delete_revision(revision):
                return
            entry = await self.get(key)
            if entry is None:
                return
            if entry.revision == revision:
                raise Unavailable("JetStream failed to delete a key")
            revision = entry.revision

    async def delete_all(self, key: str) -> None:
        """Removes each of a key's values, oldest first, so that no reader sees it go back."""
        oldest, deleted = {"seq": 1, "next_by_subj": self._prefix + key}, None
        while found := (await self._call("MSG.GET", oldest, _NO_MESSAGE)).message:
            if found.seq == deleted:
                raise Unavailable("JetStream failed to delete a key")
            await self.delete_revision(deleted := found.seq)

    async def delete_revision(self, revision: int) -> bool:
        """Removes a key only if it is still at this revision, and says whether it did."""
        body = {"seq": revision, "no_erase": True}
        async with self._deleting:
            reply = await self._call("MSG.DELETE", body, _SEQUENCE_NOT_FOUND, _DELETE_FAILED)
        return reply.error is None

    async def status(self) -> Status:
        reply = await self._call("INFO", {})
        state, config = reply.state or _State(), reply.config or _Config()
        return Status(state.last_seq, state.consumer_count, expires=config.max_age > 0)

    async def keys(self, pattern: str = ">") -> list[str]:
        found: list[str] = []
        while True:
            body = {"subjects_filter": self._prefix + pattern, "offset": len(found)}
            reply = await self._call("INFO", body)
            page = reply.state.subjects if reply.state else {}
            found += [subject.removeprefix(self._prefix) for subject in page]
            if not page or len(found) >= reply.total:
                return found

    async def usage(self) -> Usage:
        state = (await self._call("INFO", {}, _NO_STREAM)).state or _State()
        return Usage(state.messages, state.size)

    async def configure(self, replicas: int, keep_seconds: float = 0) -> None:
        """Creates the bucket, or raises its copies and its retention. 0 seconds is for ever.

        It lowers neither: one process started without its settings mustn't cost everyone data.
        """
        reply, max_age = await self._call("INFO", {}, _NO_STREAM), int(keep_seconds * 1e9)
        old = reply.config if reply.error is None else None
        if old and old.num_replicas > replicas:
            log.warning("replicas_kept", bucket=self._name, replicas=old.num_replicas)
            replicas = old.num_replicas
        if old and not old.max_age:
            max_age = 0
        elif old and 0 < max_age < old.max_age:
            log.warning("retention_kept", bucket=self._name, keep=old.max_age / 1e9)
            max_age = old.max_age
        if old == _Config(replicas, max_age, self._values, allow_atomic=True):
            return
        if old and replicas > 1 and not reply.clustered:  # The server would agree, and keep one.
            raise self._not_a_cluster(replicas)
        config = {
            "name": f"KV_{self._name}",
            "subjects": [f"{self._prefix}>"],
            "storage": self._storage,
            "num_replicas": replicas,
            "max_msgs_per_subject": self._values,
            "max_age": max_age,
            "discard": "new",
            "allow_rollup_hdrs": True,
            "allow_direct": False,
            "allow_atomic": True,
        }
        if old:
            log.warning("bucket_changed", bucket=self._name, replicas=replicas, keep=max_age / 1e9)
        reply = await self._call("UPDATE" if old else "CREATE", config, _NOT_A_CLUSTER)
        if reply.error:
            raise self._not_a_cluster(replicas)

    def _not_a_cluster(self, replicas: int) -> BadInput:
        address = self._bus.settings.address
        return BadInput(
            f"EMPTYSEAT_REPLICAS is {replicas}, but NATS at {address} is a single server"
        )

    async def _call(self, verb: str, body: dict[str, Any], *expected_errors: int) -> _Reply:
        subject = f"$JS.API.STREAM.{verb}.KV_{self._name}"
        reply = _read_reply(
            await self._bus.request(subject, msgspec.json.encode(body), self._timeout)
        )
        if reply.error and reply.error.err_code not in expected_errors:
            raise Unavailable(f"JetStream refused {verb}: {reply.error.description}")
        if verb == "INFO" and reply.cluster and reply.clustered and not reply.cluster.leader:
            # A node that is starting answers for itself, and may not have caught up.
            raise Unavailable(f"KV_{self._name} has no leader")
        return reply

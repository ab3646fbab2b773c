"""Every subject. Users' text gets into one only as a digest or a checked name."""

import re
import secrets
from functools import cache
from hashlib import sha256
from itertools import count
from zlib import crc32

# Stored keys begin with their shard, so this number is part of the storage format.
SHARDS = 64
KEY = re.compile("[0-9a-f]{24}")
WORKERS_QUEUE = "workers"
ARCHIVE = "tables.archive"
ARCHIVERS = "archivers"
"""The name of their queue group, and of the consumer that they share."""
SEEDS_ARCHIVED = "seeds.archived"
DEALERS_QUEUE = "dealers"
SERVER_REPORTS = "$SYS.REQ.SERVER.PING.JSZ"
"""Every NATS server answers with its JetStream settings and totals, and with nothing stored."""
GATEWAY_BEATS = "gateways.beat"
GATEWAY_BEAT_SECONDS = 0.5
_unused_tokens: list[str] = []


def key_for(*words: str) -> str:
    """A name for any text that is safe as a table's id, or in a subject or a key."""
    return sha256(ascii(words).encode()).hexdigest()[:24]


def rematch_of(table_id: str) -> str:
    """The id of a table's one rematch."""
    return key_for("rematch", table_id)


def pool_key(game: str, pool: str | None) -> str:
    """By which to reach the coordinator that makes a pool's quick matches."""
    return key_for("quick match", game, pool or "")


def shard_of(key: str) -> int:
    return crc32(key.encode()) % SHARDS


@cache
def key_in(shard: int) -> str:
    """Some key of this shard, by which to reach its coordinator."""
    return next(key for key in map(key_for, map(str, count())) if shard_of(key) == shard)


def table(key: str) -> str:
    return f"tables.{shard_of(key)}.{key}"


def shard(number: int) -> str:
    return f"tables.{number}.*"


def view(table_id: str, channel: int) -> str:
    """One person's updates. The channel is their seat's number, until people change seats."""
    return f"views.{table_id}.{channel}"


def public_view(table_id: str) -> str:
    return f"views.{table_id}.public"


def chat(table_id: str) -> str:
    return f"views.{table_id}.chat"


def bot(game: str, level: str) -> str:
    return f"bots.{game}.{level}"


def feed(name: str) -> str:
    return f"feeds.{name}"


def chat_feed(name: str) -> str:
    return f"feeds.{name}.chat"


def coordinator(member: str) -> str:
    return f"coordinators.{member}"


def inbox(service: str) -> str:
    """The prefix of a service's reply subjects, by which permissions keep its answers private."""
    return f"_INBOX_{service}"


def new_reply(inbox: str) -> str:
    """One request's own. It is random, so a bot that has seen some can't answer to any other."""
    if not _unused_tokens:  # Many at once, since each draw is a system call.
        _unused_tokens.extend(secrets.token_bytes(4096).hex(" ", 8).split())
    return f"{inbox}.{_unused_tokens.pop()}"

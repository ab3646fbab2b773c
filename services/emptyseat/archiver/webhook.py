"""Posts what is queued to the studio, at least once, signed as Standard Webhooks 1.0 says."""

import asyncio
import hmac
import random
import time
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, urlsplit

import aiohttp
import structlog
from yarl import URL

from emptyseat.archiver import webhook_queue
from emptyseat.archiver.database import Database
from emptyseat.archiver.metrics import ArchiverMetrics
from emptyseat.archiver.webhook_queue import Post
from emptyseat.errors import BadInput
from emptyseat.runtime.tasks import Tasks

log = structlog.get_logger()
_AT_ONCE = 100
_SECONDS_FOR_ROOM = 0.5
_SECRET_BYTES = range(24, 65)
_ASKS_FOR_A_REST = (429, 503)
_escape = partial(quote, safe="%/?:@!$&'()*+,;=[]")


@dataclass(frozen=True)
class WebhookSettings:
    url: URL = field(repr=False)
    keys: Sequence[bytes] = field(repr=False)
    timeout_seconds: float = 15
    first_retry_seconds: float = 1
    """Each later wait is twice as long."""
    longest_retry_seconds: float = 3600


def read_address(text: str) -> URL:
    """Raises BadInput, which never quotes the text, since it may hold a password."""
    try:
        url = URL(text.strip())
        if url.scheme in ("http", "https") and url.host and url.port and " " not in url.host:
            # `URL` undoes escapes such as %2F, and an address may be signed as it is written.
            written = urlsplit(text.strip())
            return URL.build(
                scheme=url.scheme,
                authority=url.raw_authority,
                path=_escape(written.path),
                query_string=_escape(written.query),
                encoded=True,
            )
    except ValueError:
        pass
    raise BadInput("the webhook's address must be like https://HOST/PATH")


def read_keys(text: str) -> list[bytes]:
    """The keys of one secret, or of several with commas between. Raises BadInput."""
    try:
        encoded = (each.strip().removeprefix("whsec_") for each in text.split(","))
        keys = [b64decode(each + "=" * (-len(each) % 4), validate=True) for each in encoded]
        if all(len(key) in _SECRET_BYTES for key in keys):
            return keys
    except ValueError:
        pass
    raise BadInput("a webhook secret is whsec_ and then 24 to 64 random bytes in base64")


class _Failure(NamedTuple):
    cause: str
    """Never an error's own text, which could quote the address."""
    rest_seconds: float = 0
    """For how long the studio wants no posts at all."""


class Webhook:
    """Keeps many posts in flight, each at its own pace. A context manager."""

    def __init__(
        self, settings: WebhookSettings, database: Database, metrics: ArchiverMetrics
    ) -> None:
        self._settings = settings
        self._database = database
        self._metrics = metrics
        self._session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        self._in_flight = Tasks()
        self._unsettled: dict[Post, _Failure | None] = {}
        self._has_room = asyncio.Event()

    async def __aenter__(self) -> "Webhook":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._in_flight.stop()
        await self._session.close()

    async def send_what_is_due(self) -> None:
        """Starts posts, and records those that have ended. Raises Unavailable.

        It goes on through a backlog unless posts only fail, so that a dead address isn't hammered.
        """
        await self._settle()
        while await self._fill():
            self._has_room.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_room.wait(), _SECONDS_FOR_ROOM)
            if not await self._settle():
                return

    async def _fill(self) -> bool:
        """Starts as many posts as there is room for, and says whether more may be due."""
        room, now = _AT_ONCE - len(self._in_flight), time.time()
        if not room or not await self._database.read(webhook_queue.has_work, now):
            return False
        until = now + 2 * self._settings.timeout_seconds
        posts = await self._database.write(webhook_queue.claim, now, until, room)
        for post in posts:
            self._in_flight.start(self._send(post))
        return len(posts) == room

    async def _settle(self) -> int:
        """Records the posts that have ended, and returns how many were taken."""
        if not (ended := dict(self._unsettled)):
            return 0
        now = time.time()
        sent = [post.id for post, failure in ended.items() if not failure]
        failed = {post: failure for post, failure in ended.items() if failure}
        retry_at = {post.id: now + self._wait_after(post) for post in failed}
        rest = max((failure.rest_seconds for failure in failed.values()), default=0)
        await self._database.write(webhook_queue.settle, sent, retry_at, rest and now + rest)
        for post in ended:
            del self._unsettled[post]
        self._metrics.webhooks.labels("sent").inc(len(sent))
        self._metrics.webhooks.labels("failed").inc(len(failed))
        if failed:
            causes = sorted({failure.cause for failure in failed.values()})
            log.warning("webhooks_failed", count=len(failed), causes=causes)
        return len(sent)

    async def _send(self, post: Post) -> None:
        self._unsettled[post] = await self._try(post)
        if len(self._in_flight) <= _AT_ONCE // 2:
            self._has_room.set()

    async def _try(self, post: Post) -> _Failure | None:
        try:
            async with (
                asyncio.timeout(self._settings.timeout_seconds),
                self._session.post(
                    self._settings.url,
                    data=post.body,
                    headers=self._headers(post.id, post.body),
                    allow_redirects=False,
                ) as response,
            ):
                if 200 <= response.status < 300:
                    return None
                return _Failure(f"HTTP {response.status}", self._rest_asked_by(response))
        except (aiohttp.ClientError, OSError, ValueError) as error:
            return _Failure(type(error).__name__)

    def _rest_asked_by(self, response: aiohttp.ClientResponse) -> float:
        if response.status not in _ASKS_FOR_A_REST:
            return 0
        seconds, text = 0.0, response.headers.get("Retry-After", "")
        with suppress(ValueError, OverflowError):
            if text.isdigit():
                seconds = int(text)
            else:
                seconds = parsedate_to_datetime(text).timestamp() - time.time()
        settings = self._settings
        return min(max(seconds, settings.first_retry_seconds), settings.longest_retry_seconds)

    def _headers(self, message_id: str, body: bytes) -> dict[str, str]:
        timestamp = str(int(time.time()))
        signed = f"{message_id}.{timestamp}.".encode() + body
        digests = (hmac.digest(key, signed, "sha256") for key in self._settings.keys)
        return {
            "Content-Type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": timestamp,
            "webhook-signature": " ".join(f"v1,{b64encode(each).decode()}" for each in digests),
        }

    def _wait_after(self, failed: Post) -> float:
        doubled = self._settings.first_retry_seconds * 2.0 ** min(failed.tries, 32)
        return min(doubled, self._settings.longest_retry_seconds) * random.uniform(0.75, 1)

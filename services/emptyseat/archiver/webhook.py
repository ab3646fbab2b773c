"""Posts each result to the studio, at least once, signed as Standard Webhooks 1.0 says."""

import asyncio
import hmac
import random
import time
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field

import aiohttp
import msgspec
import structlog
from yarl import URL

from emptyseat.archiver import webhook_queue
from emptyseat.archiver.database import Database
from emptyseat.archiver.metrics import ArchiverMetrics
from emptyseat.archiver.webhook_queue import Unsent
from emptyseat.errors import BadInput
from emptyseat.stored.table import as_time

log = structlog.get_logger()
_AT_ONCE = 100
_SECRET_BYTES = range(24, 65)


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
            return url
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


class _Ended(msgspec.Struct):
    ended_at: str | None


@dataclass(frozen=True)
class Webhook:
    settings: WebhookSettings
    database: Database
    metrics: ArchiverMetrics

    async def send_what_is_due(self, session: aiohttp.ClientSession) -> None:
        """Stops early if the address seems dead, so that a long queue doesn't hammer it.

        Raises Unavailable.
        """
        while await self.database.read(webhook_queue.any_due, now := time.time()):
            until = now + 2 * self.settings.timeout_seconds
            batch = await self.database.write(webhook_queue.claim, now, until, _AT_ONCE)
            causes = await asyncio.gather(*(self._post(session, each) for each in batch))
            failed = {each: cause for each, cause in zip(batch, causes, strict=True) if cause}
            sent = [each.number for each in batch if each not in failed]
            self.metrics.webhooks.labels("sent").inc(len(sent))
            self.metrics.webhooks.labels("failed").inc(len(failed))
            retry_at = {each.number: time.time() + self._wait_after(each) for each in failed}
            await self.database.write(webhook_queue.settle, sent, retry_at)
            if failed:
                log.warning("webhooks_failed", count=len(failed), causes=sorted({*failed.values()}))
            if not sent:
                return

    async def _post(self, session: aiohttp.ClientSession, unsent: Unsent) -> str | None:
        """Why it failed, if it did. An error's own text could quote the address."""
        ended_at = msgspec.json.decode(unsent.result, type=_Ended).ended_at
        body = msgspec.json.encode(
            {
                "type": "table.ended",
                "timestamp": ended_at or as_time(unsent.number / 1e6),
                "data": msgspec.Raw(unsent.result),
            }
        )
        try:
            async with (
                asyncio.timeout(self.settings.timeout_seconds),
                session.post(
                    self.settings.url,
                    data=body,
                    headers=self._headers(f"msg_{unsent.result_id}", body),
                    allow_redirects=False,
                ) as response,
            ):
                return None if 200 <= response.status < 300 else f"HTTP {response.status}"
        except (aiohttp.ClientError, OSError, ValueError) as error:
            return type(error).__name__

    def _headers(self, message_id: str, body: bytes) -> dict[str, str]:
        timestamp = str(int(time.time()))
        signed = f"{message_id}.{timestamp}.".encode() + body
        digests = (hmac.digest(key, signed, "sha256") for key in self.settings.keys)
        return {
            "Content-Type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": timestamp,
            "webhook-signature": " ".join(f"v1,{b64encode(each).decode()}" for each in digests),
        }

    def _wait_after(self, failed: Unsent) -> float:
        doubled = self.settings.first_retry_seconds * 2.0 ** min(failed.tries, 32)
        return min(doubled, self.settings.longest_retry_seconds) * random.uniform(0.75, 1)

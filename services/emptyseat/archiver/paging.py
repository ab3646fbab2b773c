"""Reads a whole bucket, without a consumer."""

import asyncio
from collections.abc import AsyncIterator

from emptyseat.bus.bucket import Bucket, Written

_PAGE = 250


async def pages(bucket: Bucket) -> AsyncIterator[list[Written]]:
    """Every key, oldest first. One that is written meanwhile may come twice. Raises Unavailable."""
    revision = 1
    while True:
        found = await asyncio.gather(*map(bucket.first_from, range(revision, revision + _PAGE)))
        page = sorted(set(filter(None, found)), key=lambda each: each.revision)
        if page:
            yield page
        if None in found:
            return
        revision = page[-1].revision + 1

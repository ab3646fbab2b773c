"""How long a crowd takes to be seated by quick match, against as many plain creates.

Real processes on one machine, and a new stack for each burst. Every request is sent at once and
only once, so one that is refused stays refused. Each has a connection that is already open, since
opening them would pad both times.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from statistics import median
from typing import Any

import aiohttp
import uvloop

from benchmarks.figures import at_least, at_most, judged, show
from emptyseat.tools.stack.local import Plan, Stack

REQUESTS = 1500
ROUNDS = 3
NAMES = [f"Bot {number}" for number in range(20)]
Body = Callable[[int], dict[str, Any]]


def plain(number: int) -> dict[str, Any]:
    return {"game": "euchre", "host": {"id": f"p{number}"}}


def alike(number: int) -> dict[str, Any]:
    return {"game": "euchre", "player": {"id": f"p{number}"}, "wait_seconds": 60}


def varied(number: int) -> dict[str, Any]:
    return alike(number) | {"player": {"id": f"p{number}", "rating": 500 + number * 37 % 1500}}


def widening(number: int) -> dict[str, Any]:
    return varied(number) | {"pool": "gold", "rating_window": [100, 400], "bot_names": NAMES}


def impatient(number: int) -> dict[str, Any]:
    """Nobody waits for anyone, so each needs a table."""
    return alike(number) | {"wait_seconds": 0}


async def burst(route: str, body: Body) -> tuple[float, list[str | None]]:
    """Its seconds, and each request's table, or None if it was refused."""
    async with Stack(Plan(games=[])) as stack, AsyncExitStack() as opened:
        url, headers = stack.gateway_urls[0], {"Authorization": f"Bearer {stack.api_key}"}

        async def connected() -> aiohttp.ClientSession:
            connector = aiohttp.TCPConnector(keepalive_timeout=120)
            session = aiohttp.ClientSession(url, headers=headers, connector=connector)
            await opened.enter_async_context(session)
            async with session.get("/v1/games") as response:
                await response.read()
            return session

        async def ask(number: int) -> str | None:
            async with sessions[number].post(f"/v1/{route}", json=body(number)) as response:
                return (await response.json())["table"]["id"] if response.ok else None

        sessions = [await connected() for _ in range(REQUESTS)]
        began = time.monotonic()
        tables = await asyncio.gather(*map(ask, range(REQUESTS)))
        return time.monotonic() - began, tables


async def main() -> None:
    crowds = {
        "one rating": alike,
        "ratings 500 to 2,000": varied,
        "those, with a window and names": widening,
        "no wait": impatient,
    }
    creates = []
    bursts: dict[str, list[tuple[float, list[str | None]]]] = {name: [] for name in crowds}
    for _ in range(ROUNDS):  # In turn, so that a busy spell of the machine's falls on all alike.
        creates.append(await burst("tables", plain))
        for name, body in crowds.items():
            bursts[name].append(await burst("quick-match", body))
    baseline = median(seconds for seconds, _ in creates)
    show(f"{REQUESTS:,} plain creates at once, median of {ROUNDS}", baseline, "s")
    at_most("  refused", sum(tables.count(None) for _, tables in creates), 0)
    for name, runs in bursts.items():
        seconds = median(seconds for seconds, _ in runs)
        show(f"As many quick matches, {name}", seconds, "s")
        if crowds[name] is not impatient:
            at_least("  players seated by the one pool", REQUESTS / seconds, 500, "a second")
        show("  over the time of the plain creates", seconds / baseline, "×")
        at_most("  refused", sum(tables.count(None) for _, tables in runs), 0)
        show("  tables", median(len(set(tables) - {None}) for _, tables in runs))


if __name__ == "__main__":
    with judged():
        uvloop.run(main())

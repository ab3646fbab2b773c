"""A Thulla bot under the level name `mine`. It needs only nats-py: see docs/bots.md."""

import asyncio
import json
import os
from typing import Any

import nats

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def choose(view: dict[str, Any]) -> tuple[str, str]:
    if "refuse" in view["legal"]:
        return "refuse", "play_it_out"
    cards = [move for move in view["legal"] if move in view["hand"]]
    cards.sort(key=lambda card: RANKS.index(card[:-1]))
    if view["trick"] and view["trick"][0][1][-1] != cards[0][-1]:
        return cards[-1], "shed_the_highest"
    return cards[0], "keep_low"


async def main() -> None:
    url, user, password = (os.environ[f"EMPTYSEAT_NATS_{n}"] for n in ("URL", "USER", "PASSWORD"))
    bus = await nats.connect(url.split(","), user=user, password=password)
    requests = await bus.subscribe("bots.thulla.mine", queue="workers")
    async for request in requests.messages:
        move, reason = choose(json.loads(request.data)["view"])
        await request.respond(json.dumps({"version": 1, "move": move, "reason": reason}).encode())


asyncio.run(main())

"""People for tests: a polite one on the typed client, and a bare socket."""

import json
from contextlib import asynccontextmanager

import aiohttp
import pytest

from emptyseat.client import NewTable, Player, Refused, TableSettings

SHORT = {"euchre": {"points": 2}, "tarot": {"hands": 1}}


def friends(game="euchre", bots=0, seats=None, host="ann", options=None, **settings):
    return NewTable(
        game=game,
        seats=seats,
        options=SHORT.get(game, {}) if options is None else options,
        host=Player(id=host, name=host),
        bots=["easy"] * bots,
        settings=TableSettings(**{"pace_ms": 0, "hints": True, **settings}),
    )


def token(seated):
    return seated.tickets[0].token


def my_turn(update):
    playing = update.table.stage == "playing" and update.view is not None
    return playing and update.view["to_move"] == update.seat and not update.own.watching


async def until(seat, condition):
    async for update in seat:
        if condition(update):
            return update
    pytest.fail("the table finished first")


async def play_on(seat, stop=lambda update: False):
    """Makes the first legal move each turn, from the latest update on. Returns the last one."""
    updates = aiter(seat)
    while (update := seat.latest).table.stage != "finished" and not stop(update):
        table = update.table
        if table.stage in ("lobby", "between_hands") and not table.seats[update.seat].ready:
            await seat.ready()
        elif my_turn(update):
            await seat.move(table.turn, update.view["legal"][0])  # A repeat does no harm.
        await anext(updates)
    return update


async def refusal(call):
    with pytest.raises(Refused) as refused:
        await call
    return refused.value


class Wire:
    """A WebSocket that keeps every frame that it gets."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    async def send(self, type, **fields):
        await self.socket.send_json({"type": type, **fields})

    async def next(self, *types):
        """The next message of one of these types, or None once the socket has closed."""
        async for frame in self.socket:
            if frame.type is aiohttp.WSMsgType.TEXT:
                self.heard.append(frame.data)
                if (message := json.loads(frame.data))["type"] in types:
                    return message
        return None

    async def last_words(self):
        """The code of the refusal that comes before the close, and the close's own code."""
        await self.next()
        return json.loads(self.heard[-1])["error"]["code"], self.socket.close_code


@asynccontextmanager
async def wire(url, token=None, route="play", **options):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{url}/v1/{route}", **options) as socket,
    ):
        opened = Wire(socket)
        if token is not None:
            await opened.send("hello", token=token)
        yield opened

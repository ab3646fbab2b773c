"""The Python client's driver. drivers.py has the commands."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack
from functools import partial

import msgspec

from emptyseat.client import Client, Refused, Unavailable
from emptyseat.runtime.tasks import Tasks

SEATS, OPEN, TASKS = {}, AsyncExitStack(), Tasks()


def write(**keys):
    print(msgspec.json.encode(keys).decode(), flush=True)


async def outcome(work):
    try:
        return {"result": await work}
    except (Refused, Unavailable) as error:
        return {"error": getattr(error, "code", "unavailable")}


async def pass_on(tell, kind, items, part=lambda item: item):
    async for item in items:
        tell(**{kind: part(item)})


async def open_seat(tell, client, command):
    seat = client.seat(command["token"], chat=True, on_connection=lambda up: tell(connected=up))
    SEATS[command["device"]] = await OPEN.enter_async_context(seat)

    async def read():
        tell(ended=(await outcome(pass_on(tell, "update", seat))).get("error", "quietly"))
        if rematch := await seat.rematch():
            tell(rematch=rematch)

    TASKS.start(read())
    TASKS.start(pass_on(tell, "said", seat.chat(), lambda said: said.text))


async def follow(tell, client, command):
    feed = client.feed(command["feed"], on_connection=lambda up: tell(connected=up))
    batches = await OPEN.enter_async_context(feed)
    notes = (note async for batch in batches for note in batch)
    TASKS.start(pass_on(tell, "note", notes, lambda note: note.__struct_config__.tag))


async def carry_out(command):
    seat = SEATS.get(command["device"])
    match command["do"]:
        case "open" | "follow" as do:
            times = command["patience"], command["heartbeat"]
            client = Client(command["gateway"], command.get("key", ""), *times)
            await OPEN.enter_async_context(client)
            tell = partial(write, device=command["device"])
            return await (open_seat if do == "open" else follow)(tell, client, command)
        case "ask":
            request = command["request"]
            method = getattr(seat, request.pop("type"))
            hint = await method(*request.pop("seats", ()), **request)
            return hint and hint.move
        case "verify":
            found = seat.verify()
            return {**msgspec.to_builtins(found), "checked": found.shuffles_checked}
    return seat.now()


async def answer(command):
    write(number=command["number"], **await outcome(carry_out(command)))


async def main():
    print(flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        TASKS.start(answer(json.loads(line)))


if __name__ == "__main__":
    asyncio.run(main())

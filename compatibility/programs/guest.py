"""A player's app on a release's own client: `guest CODE` joins a table and plays it to the end."""

import asyncio
import json
import os
import sys

from emptyseat.client import Client, Player


async def main(code):
    address, key = os.environ["EMPTYSEAT_CONNECT"], os.environ["EMPTYSEAT_API_KEY"]
    async with asyncio.timeout(120), Client(address, key) as client:
        seated = await client.join(code, Player(id="guest"))
        seats = []
        async with client.seat(seated.tickets[0].token) as seat:
            async for update in seat:
                table, own = update.table, update.table.seats[update.seat]
                assert own.player_id == "guest"
                seats.append(update.seat)
                if table.stage in ("lobby", "between_hands") and not own.ready:
                    await seat.ready()
                elif table.stage == "playing" and update.view and update.view["legal"]:
                    assert update.view["seat"] == update.seat
                    await seat.move(table.turn, update.view["legal"][0])
    print(json.dumps({"first": seats[0], "last": seats[-1], "forced": update.record.forced}))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

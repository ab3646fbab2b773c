"""A studio's backend at its smallest: it keeps the API key, and gives each page a seat token.

EMPTYSEAT_API_KEY=... python examples/browser/backend.py --game euchre
"""

import argparse
import os
import secrets
from pathlib import Path

from aiohttp import web

from emptyseat.client import Client, NewTable, Player, TableSettings

HERE = Path(__file__).parent


def backend(gateway: str, api_key: str, game: str, pace_ms: int | None = None) -> web.Application:
    async def seat(_: web.Request) -> web.Response:
        player = Player(id=secrets.token_hex(8), name="Guest")  # Yours would be signed in.
        settings = TableSettings(
            hints=True, pace_ms=pace_ms, ready_seconds=300, idle_turns=2, pause_seconds=600
        )
        async with Client(gateway, api_key) as client:
            seats = {each.name: each.usual_seats for each in await client.games()}[game]
            order = NewTable(game=game, host=player, bots=["hard"] * (seats - 1), settings=settings)
            [ticket] = (await client.create_table(order)).tickets
        url = f"{gateway.replace('http', 'ws', 1)}/v1/play"
        return web.json_response({"url": url, "token": ticket.token})

    async def page(_: web.Request) -> web.FileResponse:
        return web.FileResponse(HERE / "index.html")

    app = web.Application()
    app.add_routes([web.get("/", page), web.post("/seat", seat), web.static("/", HERE)])
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gateway", default="http://127.0.0.1:8080")
    parser.add_argument("--game", default="thulla")
    parser.add_argument("--port", type=int, default=8000)
    flags = parser.parse_args()
    key = os.environ.get("EMPTYSEAT_API_KEY") or parser.error("set EMPTYSEAT_API_KEY")
    web.run_app(backend(flags.gateway, key, flags.game), host="127.0.0.1", port=flags.port)

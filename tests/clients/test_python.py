import json
import sys
import time

from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from msgspec.structs import replace

from emptyseat.client import Client, Player, QuickMatch, TableSettings, verify_match
from emptyseat.client.fairness.evidence import Evidence
from tests.clients.scenarios import SCENARIOS, failures
from tests.coordinator.room import Room
from tests.gateway.people import friends, play_on, refusal, token

DRIVER = [sys.executable, "-m", "tests.clients.python_driver"]


async def test_the_python_client_passes_every_scenario(rig):
    assert await failures(rig, [(scenario, DRIVER) for scenario in SCENARIOS]) == {}


async def test_a_quick_matchs_seats_must_be_as_the_seed_gives_them(rig):
    client, settings = await rig.everything(["euchre"]), TableSettings(pace_ms=0)
    order = QuickMatch(game="euchre", player=Player(id="ann"), settings=settings, wait_seconds=0)
    seated = await client.quick_match(replace(order, options={"points": 1}))
    async with client.seat(token(seated)) as seat:
        record, evidence = (await play_on(seat)).record, seat.evidence
    assert seat.verify().fair
    for changed in [
        (replace(record, seating=record.seating[::-1]), evidence),
        (replace(record, seating=None), evidence),
        (record, replace(evidence, lobby_seat=3)),
    ]:
        assert verify_match(*changed).problems == ["The seats are not as the seed gives them."]


def test_a_table_cannot_move_a_player_after_their_salt_to_choose_their_hand():
    room = Room(people=1, wait=5)
    lobby, evidence = room.connect(0), Evidence()
    evidence.witness(lobby)
    evidence.witness(replace(lobby, seat=2))
    assert evidence.lobby_seat == 0


async def test_an_id_that_was_made_up_a_minute_ago_is_no_longer_sent_as_fresh(monkeypatch):
    bodies, later = [], time.time() + 61

    async def answer(request):
        bodies.append(json.loads(await request.read()))
        monkeypatch.setattr(time, "time", lambda: later)
        return web.Response(status=503 if len(bodies) == 1 else 400)

    app = web.Application()
    app.router.add_post("/v1/tables", answer)
    async with Server(app) as server, Client(str(server.make_url(""))) as client:
        await refusal(client.create_table(friends()))
    assert [body.get("fresh_id", False) for body in bodies] == [True, False]
    assert bodies[0]["request_id"] == bodies[1]["request_id"]

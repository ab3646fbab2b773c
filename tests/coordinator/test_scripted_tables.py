"""Every update of some scripted tables, so that no change to what players are sent is an accident.

After a deliberate change, record the transcripts again with `make pins`.
"""

import json
import os
from contextlib import AsyncExitStack
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from emptyseat.bus import subjects
from emptyseat.bus.bucket import ABSENT, Bucket
from emptyseat.client import Player
from emptyseat.coordinator.table.policy import Policy
from tests.gateway.people import friends, token
from tests.rig import eventually

TRANSCRIPTS = Path(__file__).parent / "transcripts"
UNHURRIED = {"turn_seconds": 3600, "ready_seconds": 3600, "hold_seconds": 3600}
# Each table has two people. A game that lists no moves has one to repeat.
TABLES = {
    "thulla": ({"bots": 2}, None),
    "euchre": ({"bots": 2, "options": {"points": 5}}, None),
    "tarot": ({"bots": 3, "seats": 5}, None),
    "carrom": ({"bots": 2, "seats": 4}, "strike 9 0 120"),
}
LAST_TURN = 70


def line(update, head_start):
    """What differs between runs is left out, and the rest is summed up and hashed."""
    update["revision"] -= head_start
    update.pop("time_left_ms", None)
    table = update["table"]
    table["code"] = bool(table["code"])
    for key in ("options", "to_move", "created_at", "moved_at"):  # test_results.py has these.
        del table[key]
    update |= {"connection": bool(update["connection"]), "deadline": bool(update["deadline"])}
    seats = " ".join(seat["status"] if seat else "-" for seat in table["seats"])
    digest = sha256(json.dumps(update, sort_keys=True).encode()).hexdigest()[:8]
    words = update["revision"], table["stage"], table["turn"], seats, update["seat"], digest
    return " ".join(map(str, words))


@pytest.mark.parametrize("game", TABLES)
async def test_a_scripted_table_sends_the_same_updates_as_ever(rig, game):
    client = await rig.everything(games=(), policy=Policy(show_within_seconds=3600))
    bus, heard = await rig.bus(), []
    shape, only_move = TABLES[game]
    order = msgspec.structs.replace(friends(game, **shape, **UNHURRIED), request_id=game)
    seed = msgspec.json.encode({"version": 1, "seed": bytes(range(32))})
    await Bucket(bus, "seeds").save(subjects.key_for("table", game), seed, ABSENT)

    async def overhear(message):
        heard.append(json.loads(message.data))

    async def play_the_last_move(request):
        if legal := json.loads(request.data)["view"]["legal"]:
            await request.respond(json.dumps({"version": 1, "move": legal[-1]}).encode())
        else:
            await request.respond(b"rubbish")

    def waits_for_people(after):
        update = heard[-1]
        return update["revision"] > after and (update["deadline"] or update["record"]) and update

    await bus.serve("views.>", overhear)
    await bus.serve("bots.>", play_the_last_move)
    hosted = await client.create_table(order)
    async with AsyncExitStack() as sitting:
        seats = [await sitting.enter_async_context(client.seat(token(hosted)))]
        head_start = seats[0].latest.revision - 3  # Revisions start from the table's age.
        await seats[0].salt(b"")  # In place of the client's random one.
        joined = await client.join(hosted.table.code, Player(id="bo", name="Bo"))
        seats.append(await sitting.enter_async_context(client.seat(token(joined))))
        await seats[1].salt(b"pepper")
        await eventually(lambda: any(each["revision"] == head_start + 9 for each in heard))
        revision = 0
        while not (update := await eventually(lambda r=revision: waits_for_people(r)))["record"]:
            table, revision = update["table"], update["revision"]
            if table["turn"] >= (8 if only_move else LAST_TURN):
                await client.close_table(table["id"])
            elif table["stage"] != "playing":
                await seats[table["seats"][0]["ready"]].ready()
            else:
                mover = seats[update["view"]["to_move"]]
                await eventually(lambda m=mover, r=revision: m.latest.revision == r)
                await mover.move(table["turn"], only_move or mover.latest.view["legal"][0])
    await eventually(lambda: sum(bool(each["record"]) for each in heard) == 2)
    transcript = "".join(f"{line(each, head_start)}\n" for each in heard)
    pinned = TRANSCRIPTS / f"{game}.txt"
    if os.environ.get("UPDATE_PINS"):
        pinned.write_text(transcript)
    assert transcript == pinned.read_text()

"""What one token can do, however many sockets it opens."""

import json
import time
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from emptyseat.api.seat import (
    HELLO_BURST,
    HELLOS_A_SECOND,
    HINT_BURST,
    HINTS_A_SECOND,
    MESSAGE_BURST,
    MESSAGES_A_SECOND,
    SAY_BURST,
    SAYS_A_SECOND,
)
from emptyseat.bus import subjects
from emptyseat.bus.requests import Claim
from emptyseat.gateway.allowance import Allowance, Allowances
from emptyseat.gateway.tokens import Tokens
from tests.gateway.people import friends, my_turn, play_on, token, wire
from tests.rig import TOKEN_SECRET, bot_table, eventually, finished_record

SOCKETS = 6


async def overheard(rig, table_id):
    """The type of each request that the table gets from now on."""
    asked, bus = [], await rig.bus()

    async def overhear(message):
        asked.append(json.loads(message.data)["request"]["type"])

    await bus.serve(subjects.table(table_id), overhear)
    await bus.confirm(subjects.table(table_id))
    return asked


@pytest.mark.parametrize("behind_the_hello", [False, True])
@pytest.mark.parametrize(
    ("message", "answer", "burst", "rate"),
    [
        ({"type": "ready"}, "ok", MESSAGE_BURST, MESSAGES_A_SECOND),
        ({"type": "say", "text": "spam"}, "ok", SAY_BURST, SAYS_A_SECOND),
        ({"type": "hint"}, "hint", HINT_BURST, HINTS_A_SECOND),
    ],
    ids=["ready", "say", "hint"],
)
async def test_a_new_socket_or_ticket_gets_no_new_allowance(
    rig, message, answer, burst, rate, behind_the_hello
):
    client = await rig.everything(["euchre"])
    seated = await client.create_table(friends(bots=3, chat=True, turn_seconds=600))
    async with client.seat(token(seated)) as seat:
        await play_on(seat, my_turn)
    table_id, claim = Tokens([TOKEN_SECRET], 0).read(token(seated), now=0)
    began, done, each = time.monotonic(), 0, burst * 4 // 5
    for number in range(SOCKETS):
        another = Tokens([TOKEN_SECRET], 1e10).issue(table_id, claim, now=number)
        async with wire(rig.gateway_urls[0], another) as socket:
            if not behind_the_hello:
                await socket.next("update")
            for _ in range(each):
                await socket.send(**message)
            for _ in range(each):
                done += (await socket.next(answer, "refused") or {}).get("type") == answer
    assert each <= done <= burst + rate * (time.monotonic() - began)


async def test_a_hint_for_every_move_is_never_too_many(rig):
    client = await rig.everything(["euchre"])
    seated = await client.create_table(friends(bots=3, options={"points": 25}))
    async with client.seat(token(seated)) as seat:
        turn = -1
        for _ in range(HINT_BURST + 10):
            update = await play_on(seat, lambda each, t=turn: my_turn(each) and each.table.turn > t)
            await seat.move(turn := update.table.turn, (await seat.hint()).move)


def test_a_repeated_move_earns_nothing():
    allowance = Allowance(now=0)
    while allowance.hints.spend(now=0):
        pass
    for _ in range(10):
        allowance.reward_move(turn=7)
    assert [allowance.hints.spend(now=0) for _ in range(3)] == [True, True, False]


async def test_too_many_hellos_are_told_to_try_again_and_leave_the_seat_as_it_is(rig):
    client = await rig.everything(games=())
    seated = await client.create_table(friends())
    began, welcomed = time.monotonic(), 0
    async with AsyncExitStack() as sockets:
        for _ in range(3 * HELLO_BURST):
            socket = await sockets.enter_async_context(wire(rig.gateway_urls[0], token(seated)))
            if (await socket.next("update", "refused"))["type"] == "update":
                welcomed, latest = welcomed + 1, socket
            else:
                assert await socket.last_words() == ("unavailable", 1013)
        assert HELLO_BURST <= welcomed <= HELLO_BURST + HELLOS_A_SECOND * (time.monotonic() - began)
        await latest.send("ready", id=1)
        assert await latest.next("ok", "refused") == {"type": "ok", "id": 1}
    async with client.seat(token(seated)) as patient:
        await patient.ready()


async def test_a_player_can_move_to_a_gateway_whose_clock_is_behind(rig, monkeypatch):
    seated = await (await rig.everything(games=())).create_table(friends())
    async with wire(rig.gateway_urls[0], token(seated)) as old:
        await old.next("update")
        behind = SimpleNamespace(**vars(time) | {"time": lambda: time.time() - 60})
        for module in ("service", "seat_connection"):
            monkeypatch.setattr(f"emptyseat.gateway.{module}.time", behind)
        await rig.gateway()
        async with wire(rig.gateway_urls[1], token(seated)) as new:
            assert (await new.next("update", "refused"))["type"] == "update"
            assert await old.last_words() == ("replaced", 1008)


def test_a_whole_gateways_players_come_back_at_once_and_are_later_forgotten():
    now = 0
    allowances = Allowances(lambda: now)
    stays, *others = [(f"table {n // 4}", Claim(n % 4, "stay")) for n in range(20_000)]
    with allowances.for_socket(stays) as kept:
        for place in [stays, *others]:
            with allowances.for_socket(place):
                pass
        assert len(allowances) == 20_000
        now = 600
        with allowances.for_socket(stays) as again:
            assert (again, len(allowances)) == (kept, 1)


@pytest.mark.parametrize("table", ["finished", "unknown"])
async def test_spectators_who_come_and_go_hardly_reach_the_table(rig, table):
    client = await rig.everything()
    table_id = (await client.create_table(bot_table("easy", "easy"))).table.id
    await finished_record(client, table_id)
    table_id = table_id if table == "finished" else "0" * 24
    watching = Tokens([TOKEN_SECRET], 1e10).issue(table_id, None, now=0)
    asked, began = await overheard(rig, table_id), time.monotonic()
    for since_turn in range(100):
        async with wire(rig.gateway_urls[0]) as socket:
            await socket.send("hello", token=watching, since_turn=since_turn)
            first = await socket.next("update", "refused")
            assert first["record"] if table == "finished" else first["error"]["code"] == "not_found"
    assert 1 <= len(asked) <= 1 + (time.monotonic() - began)
    await eventually(lambda: not rig.services[-1]._sockets._audiences._by_table)

"""A table that nobody is connected to leaves memory, and keeps its clock."""

import math

import pytest

from emptyseat.api import seat as says
from emptyseat.client import Player, Refused
from emptyseat.coordinator.table.policy import LOBBY_SECONDS, Policy
from tests.coordinator.room import HOLD, START, TURN, Room
from tests.gateway.people import friends, token
from tests.rig import eventually


def test_a_lobby_sleeps_once_its_host_is_away_and_until_it_is_abandoned():
    room = Room()
    assert room.table.sleeps_from() == math.inf
    room.drop(0)
    assert room.table.sleeps_from() == math.inf, "the hold ends too soon"
    room.wait(HOLD)
    assert (room.table.sleeps_from(), room.stored.idle_until) == (room.now, START + LOBBY_SECONDS)


def test_a_paused_table_sleeps_but_not_while_it_is_watched():
    room = Room.playing(people=1, pause_seconds=3600)
    room.drop(0)
    room.wait(HOLD)
    assert room.table.sleeps_from() == room.now
    room.watch()
    assert room.now < room.table.sleeps_from() < room.now + 60


def test_a_table_stays_awake_for_a_bot_a_dealer_or_an_idle_persons_socket():
    bots_play = Room.playing(people=1, pace_ms=60_000)
    bots_play.drop(0)
    bots_play.wait(HOLD)
    dealer_away = Room(bots=3, hold_seconds=3600)
    dealer_away.dealer_up = False
    dealer_away.say(0, says.Ready())
    dealer_away.drop(0)
    idle = Room.playing(people=1, pause_seconds=3600, idle_turns=1)
    idle.wait(2 * TURN)
    assert idle.stored.paused_at
    assert {room.table.sleeps_from() for room in (bots_play, dealer_away, idle)} == {math.inf}


def held_for_long():
    room = Room.playing(people=1, turn_seconds=1000, hold_seconds=3600)
    room.drop(0)
    assert (room.table.sleeps_from(), room.stored.idle_until) == (START, START + 1000)
    room.now += 400
    return room


def test_waking_changes_nothing_and_costs_no_write():
    room = held_for_long()
    written = room.written
    room.change_owner(outage_ended=0)
    assert room.written == written
    assert room.connect(0).deadline == START + 1000


def test_a_table_that_slept_through_an_outage_has_its_time_again_from_the_end_of_it():
    room = held_for_long()
    room.change_owner(outage_ended=START + 300)
    assert room.connect(0).deadline == START + 1300


def test_a_handover_gives_no_time_back():
    room = Room.playing()
    room.wait(10)
    room.change_owner(outage_ended=0)
    assert room.connect(room.mover, resuming=True).deadline == START + TURN


def count(rig, name):
    return rig.readings().total(f"emptyseat_{name}_tables")


async def test_a_sleeping_table_leaves_room_is_listed_and_wakes_on_a_request(rig):
    client = await rig.everything(games=(), max_tables=1)
    first = await client.create_table(friends(hold_seconds=0.05))
    await eventually(lambda: count(rig, "sleeping") == 1)
    assert count(rig, "live") == 0
    second = await client.create_table(friends(hold_seconds=60))
    with pytest.raises(Refused, match="limit of 1"):
        await client.create_table(friends())
    listed = await client.live_tables(stage="lobby")
    assert {table.id for table in listed.tables} == {first.table.id, second.table.id}
    joined = await client.join(first.table.code, Player(id="bo"))
    async with client.seat(token(joined)) as seat:
        assert seat.latest.own.status == "present"


async def test_a_sleeping_table_is_found_and_woken_by_its_alarm_after_a_takeover(rig):
    policy = Policy(lobby_seconds=3, sleep_seconds=0.5)
    await rig.dealer()
    await rig.gateway()
    client = await rig.client()
    async with rig.new_coordinator(policy=policy):
        seated = await client.create_table(friends(hold_seconds=0.05, feed="f"))
    async with client.feed("f") as batches:
        await rig.coordinator(policy=policy)
        await eventually(lambda: count(rig, "sleeping") == 1)
        [note] = await anext(batches)
    assert (note.table, note.closed) == (seated.table.id, "abandoned")
    await eventually(lambda: count(rig, "sleeping") + count(rig, "live") == 0)


async def test_a_served_tables_deadline_outlasts_a_handover(rig):
    await rig.dealer()
    await rig.gateway()
    client = await rig.client()
    async with rig.new_coordinator():
        seated = await client.create_table(friends(bots=3, ready_seconds=60))
        async with client.seat(token(seated)) as seat:
            deadline = seat.latest.deadline
        await rig.coordinator()
    async with client.seat(token(seated)) as seat:
        assert seat.latest.deadline == deadline

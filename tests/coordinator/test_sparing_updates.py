"""Writes and updates that a table leaves out, because nobody would gain by them."""

import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.bus.requests import Close, Connect, Describe, ReadRecord, Remove
from emptyseat.coordinator.table import messages
from emptyseat.coordinator.table.bots import GRID_SECONDS
from emptyseat.coordinator.table.machine import Table
from emptyseat.coordinator.table.policy import Policy
from emptyseat.coordinator.table.requests import arrivals
from emptyseat.stored.table import read_table
from tests.coordinator.room import Room

HELLO = Connect("gateway", resuming=False)


def test_a_lobby_sends_nothing_to_someone_who_has_yet_to_connect():
    room = Room(people=1)
    late = room.join("late")
    room.say(0, says.Ready())
    assert not room.updates[late]
    assert room.connect(late).table.seats[0].ready
    room.join("later")
    assert room.updates[late][-1].table.seats[2].player_id == "later"


def test_someone_who_never_connects_still_has_their_updates_published_in_play():
    room = Room(people=1, bots=2, ready_seconds=5)
    absent = room.join("absent")
    room.wait(5)
    assert room.updates[absent][-1].view["hand"]


def test_people_who_come_together_share_a_write_and_each_get_their_own_answer():
    room = Room(people=1)
    seats, before = [room.join(name) for name in "abc"], room.stored.revision
    effects = room.send(messages.Together([room.request(seat, HELLO) for seat in seats]))
    answers = [msgspec.json.decode(each.result, type=says.Update) for each in effects[-3:]]
    assert (after := room.stored.revision) > before
    assert [(each.seat, each.revision) for each in answers] == [(n, after) for n in seats]


def test_one_refusal_spares_the_others_who_came_with_it():
    room = Room(people=2)
    together = [room.request(0, says.Ready(), "stale"), room.request(1, says.Ready())]
    *_, first, second = room.send(messages.Together(together))
    assert (first.refusal.code, second.refusal) == ("replaced", None)
    assert [room.stored.seat(n).ready for n in (0, 1)] == [False, True]


def test_only_hellos_and_readies_of_different_people_go_together():
    room = Room(people=2)
    hello, ready = room.request(0, HELLO), room.request(1, says.Ready())
    again, move = room.request(0, says.Ready()), room.request(1, says.Move(turn=0, move="pass"))
    assert arrivals([hello, ready, again]) == [hello, ready]
    assert arrivals([hello, move, ready]) == [hello]
    assert arrivals([Describe(), hello]) == []


def test_a_prompt_dealer_spares_the_updates_that_only_wait_for_it():
    room = Room.playing()
    room.ask(Close())
    shown = [(each.table.stage, each.view is not None) for each in room.updates[0]]
    assert shown[-3:] == [("lobby", False), ("playing", True), ("finished", True)]


def test_a_slow_dealer_does_not_hide_that_the_table_waits_for_it():
    room = Room.playing()
    room.watch()
    room.dealer_up = False
    room.ask(Close())
    room.wait(room.table.state.policy.show_within_seconds)
    assert [room.updates[seat][-1].table.stage for seat in range(4)] == ["ending"] * 4
    assert b'"ending"' in room.reported(messages.ShowSpectators)[-1].update


def test_someone_who_gives_up_sees_that_before_the_answer():
    room = Room.playing(people=1)
    room.dealer_up = False
    show, reply = room.send(room.request(0, says.GiveUp()))
    assert b'"forfeited"' in show.updates[0]
    assert reply.refusal is None


def test_bots_at_different_tables_move_at_the_same_moments():
    rooms = [Room.playing("thulla", people=1, seed=seed, pace_ms=1000) for seed in range(20)]
    slots = {round(room.wake_at / GRID_SECONDS, 3) for room in rooms if room.bot_moving}
    assert len(slots) > 5
    assert all(slot.is_integer() for slot in slots)


@pytest.mark.parametrize("look", [lambda room: room.connect(0, "new"), Room.watch])
def test_a_finished_table_is_replayed_only_for_someone_who_sees_it(look):
    room = Room.playing("thulla")
    room.play_the_hand()
    last_view = look(room).view
    room.table = Table(read_table(room.written, "t", finished=True), None, Policy(), room.now)
    assert room.ask(ReadRecord()).moves == room.stored.moves
    assert room.table.state.referee is None
    assert look(room).view == last_view is not None


def test_the_last_person_is_told_of_their_removal_though_it_finishes_the_table_at_once():
    room = Room(people=1)
    room.ask(Remove("p0"))
    assert (room.stored.stage, room.updates[0][-1].connection) == ("finished", None)

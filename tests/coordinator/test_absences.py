"""Idle players, pauses, waiting for the host, and waiting for a move to be shown."""

import math

import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bus.requests import Close
from emptyseat.coordinator.table import messages
from tests.coordinator.room import HOLD, READY, TURN, Room


def time_out(room, seat):
    """Plays on to that seat's turn, and lets it run out."""
    while room.mover != seat:
        room.say(room.mover, room.next_move())
    turn = len(room.stored.moves)
    room.wait(TURN)
    while len(room.stored.moves) == turn:
        room.wait(room.wake_at - room.now)


def idle_room():
    room = Room.playing(idle_turns=2)
    for _ in range(2):
        assert room.status(0) == "present"
        time_out(room, 0)
    return room


def test_nobody_waits_for_someone_who_has_let_idle_turns_run_out():
    room = idle_room()
    while room.mover != 0:
        room.say(room.mover, room.next_move())
    assert (room.status(0), room.bot_moving) == ("away", "hard")


def test_by_default_nobody_is_idle():
    room = Room.playing()
    for _ in range(3):
        time_out(room, 0)
    assert room.status(0) == "present"


def test_a_move_of_ones_own_starts_the_count_again():
    room = Room.playing(idle_turns=2)
    time_out(room, 0)
    for _ in range(4):
        room.say(room.mover, room.next_move())
    time_out(room, 0)
    assert room.status(0) == "present"


def test_even_a_refused_message_brings_an_idle_person_back():
    room = idle_room()
    with pytest.raises(Refused):
        room.say(0, says.AskHint())
    time_out(room, 0)
    assert room.status(0) == "present"


@pytest.mark.parametrize("sign_of_life", [{}, {"resuming": True, "stirred": True}])
def test_a_hello_or_rubbish_brings_them_back_but_not_a_gateway_checking_in(sign_of_life):
    room = idle_room()
    room.change_owner()
    room.connect(0, resuming=True)
    assert room.status(0) == "away"
    room.connect(0, **sign_of_life)
    assert room.status(0) == "present"


def paused_room(seconds=600):
    room = Room.playing(people=1, pause_seconds=seconds)
    room.drop(0)
    room.wait(HOLD)
    return room


def test_a_table_stands_still_with_one_timer_while_everyone_is_away():
    room = paused_room()
    paused_at, written = room.now, room.written
    room.wait(TURN)
    assert room.updates[0][-1].table.paused
    assert (room.written, room.wake_at) == (written, paused_at + 600)
    assert not room.reported(messages.AskBot)
    assert room.table.waiting_on_us_since() == math.inf


def test_a_pause_outlives_a_restart_and_ends_with_a_whole_turn():
    room = paused_room()
    room.wait(300)
    room.change_owner()
    room.wait(200)
    update = room.connect(0)
    assert (update.table.paused, update.table.turn, update.deadline) == (False, 0, room.now + TURN)


def test_pause_seconds_is_the_total_for_the_match_after_which_bots_finish_it():
    room = paused_room()
    room.wait(500)
    room.connect(0)
    room.drop(0)
    room.wait(HOLD + 99)
    assert room.stored.moves == []
    room.wait(3600)
    assert (room.stored.stage, room.stored.closed) == ("finished", None)


def test_one_person_who_is_there_keeps_a_table_going_until_they_leave():
    room = Room.playing(people=2, pause_seconds=600)
    room.drop(0)
    room.wait(HOLD)
    assert not room.watch().table.paused
    room.say(1, says.Leave())
    assert room.watch().table.paused
    assert not room.ask(Close()).paused


def test_no_hand_is_dealt_during_a_pause():
    room = Room.playing(people=1, pause_seconds=600, ready_seconds=HOLD + 5)
    room.play_the_hand()
    room.drop(0)
    room.wait(500)
    assert room.stored.stage == "between_hands"


def test_a_bot_whose_turn_was_paused_is_not_late_and_pauses_again():
    room = Room.playing(people=1, pause_seconds=600, idle_turns=1)
    time_out(room, 0)
    room.wait(500)
    room.say(0, says.Ready())
    turn = room.reported(messages.AskBot)[-1].turn
    assert (turn.number, turn.began) == (1, room.now)
    assert turn.due >= room.now + 0.7


def test_a_full_lobby_waits_while_everyone_is_away():
    room = Room(people=1, bots=3, ready_seconds=2 * HOLD)
    room.drop(0)
    room.wait(10 * HOLD)
    assert (room.stored.stage, room.status(0)) == ("lobby", "away")
    room.connect(0)
    room.wait(2 * HOLD + 1)
    assert room.stored.stage == "playing"


@pytest.mark.parametrize(("wait_for_host", "stage"), [(False, "playing"), (True, "lobby")])
def test_wait_for_host_keeps_the_deal_until_the_host_is_back(wait_for_host, stage):
    room = Room(people=2, bots=2, wait_for_host=wait_for_host)
    room.drop(0)
    room.say(1, says.Ready())
    room.wait(HOLD + READY)
    assert room.stored.stage == stage
    room.connect(0)
    room.say(0, says.Ready())
    assert room.stored.stage == "playing"


@pytest.mark.parametrize("mode", ["classic", "tal-gach"])
@pytest.mark.parametrize("new_owner", [False, True])
def test_a_carrom_bots_pause_starts_when_the_discs_have_stopped(mode, new_owner):
    room = Room.playing("carrom", people=1, options={"mode": mode}, pace_ms=100)
    while room.mover == 0:
        seen = len(room.updates[0])
        room.say(0, room.next_move())
    events = [event for update in room.updates[0][seen:] for event in update.events]
    shown = sum(event.detail["seconds"] for event in events if "path" in (event.detail or {}))
    if new_owner:
        room.change_owner()
    assert shown > 0.5
    assert room.reported(messages.AskBot)[-1].turn.due - room.now == pytest.approx(
        shown + 0.1, abs=0.031
    )


def test_with_no_pace_a_carrom_bot_waits_for_nothing():
    room = Room.playing("carrom", people=1, pace_ms=0)
    while room.mover == 0:
        room.say(0, room.next_move())
    assert room.reported(messages.AskBot)[-1].turn.due == room.now


def test_a_turn_that_ran_out_on_a_dead_gateway_makes_nobody_idle():
    room = Room.playing(idle_turns=1)
    late = room.mover
    room.wait(TURN)
    room.answer(None)
    room.send(messages.GatewaysChanged({"gateway": room.now - 2}, all_down=False))
    room.connect(late, resuming=True)
    assert (room.status(late), room.stored.seat(late).timeouts) == ("present", 0)


def test_a_new_owner_whose_clock_is_behind_makes_no_pause_longer():
    room = Room.playing(people=1, pause_seconds=100)
    room.drop(0)
    room.wait(HOLD)
    room.now -= 1000
    room.change_owner()
    room.wait(100 + HOLD)
    assert room.stored.paused_at is None

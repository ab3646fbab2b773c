"""A bot's turn against the clock, on the table machine alone."""

import pytest

from emptyseat.api import seat as says
from emptyseat.coordinator.table.messages import AnswerDropped, AskBot, Moved, Resumed
from tests.coordinator.room import Room

BUSY = b'{"version": 1, "error": {"code": "busy", "message": ""}}'


def a_bots_turn(pace_ms=0):
    """An easy euchre bot has just been asked for its bid. Its deadline is a second away."""
    room = Room.playing(people=1, pace_ms=pace_ms)
    room.say(0, says.Move(turn=0, move="pass"))
    [ask] = room.reported(AskBot)
    return room, ask.turn


def dropped(room):
    return [each.cause for each in room.reported(AnswerDropped)]


def test_silence_asks_again_until_the_deadline_and_then_the_default_move_is_played():
    room, turn = a_bots_turn()
    for seconds, asks in ((0.39, 1), (0.02, 2), (0.4, 3), (0.18, 3)):
        room.wait(seconds)
        assert (len(room.reported(AskBot)), room.stored.forced) == (asks, [])
    room.wait(0.02)
    assert (turn.fallback, room.stored.forced) == ("deadline", [1])
    room.answer("pass", turn)
    assert dropped(room) == ["late"]


def test_a_bot_that_is_asked_again_is_told_the_time_that_is_then_left():
    room, turn = a_bots_turn()
    assert turn.request.time_left_ms == 1000
    room.wait(0.5)
    assert turn.request.time_left_ms == 600


def test_workers_that_stay_busy_are_named_as_the_cause():
    room, turn = a_bots_turn()
    room.wait(0.99)
    room.answer(BUSY)
    room.wait(0.02)
    assert turn.fallback == "busy"


def test_an_illegal_answer_is_asked_again_and_a_good_one_is_then_played():
    room, turn = a_bots_turn()
    room.answer("AS")
    assert [ask.turn for ask in room.reported(AskBot)] == [turn, turn]
    room.answer("pass")
    room.answer("order", turn)
    assert (room.stored.moves, room.stored.forced) == (["pass", "pass"], [])
    assert dropped(room) == ["illegal", "repeated"]
    assert [each.by_bot for each in room.reported(Moved)] == [None, turn]


def test_an_early_answer_waits_for_the_pause_which_is_no_part_of_its_latency():
    room, turn = a_bots_turn(pace_ms=2000)
    room.wait(0.015)
    room.answer("pass")
    assert (room.wake_at, len(room.stored.moves)) == (turn.due, 1)
    room.wait(turn.due - room.now)
    assert len(room.stored.moves) == 2
    assert turn.latency(stored_at=turn.due + 0.002) == pytest.approx(0.017)
    assert turn.latency(stored_at=turn.due + 0.302) == pytest.approx(0.317)


def test_after_an_outage_an_answer_in_hand_stands_and_a_missing_one_gets_a_new_deadline():
    answered, _ = a_bots_turn(pace_ms=2000)
    answered.answer("pass")
    answered.send(Resumed())
    assert len(answered.reported(AskBot)) == 1
    silent, _ = a_bots_turn()
    silent.now += 60
    silent.send(Resumed())
    assert silent.reported(AskBot)[-1].turn.deadline == silent.now + 1
    assert silent.stored.forced == []


def test_a_person_who_moves_before_their_stand_in_is_not_overruled():
    room = Room.playing(turn_seconds=5)
    room.wait(5)
    room.say(0, says.Move(turn=0, move="pass"))
    room.answer("order")
    assert (room.stored.moves, room.stored.forced, dropped(room)) == (["pass"], [], ["late"])
    assert [each.by_bot for each in room.reported(Moved)] == [None]

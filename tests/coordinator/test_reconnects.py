"""What lets a client reconnect without a thought: `resume`, `request_id` and numbered events."""

import pytest

from emptyseat.api import seat as says
from emptyseat.bus.requests import Connect, Drop
from emptyseat.coordinator.table.messages import Chat
from tests.coordinator.room import Room


def resume(revision, **more):
    return Connect("gateway", resuming=False, seen=revision, **more)


@pytest.mark.parametrize("laptop", ["connected", "dropped", "unknown to a new owner"])
def test_a_reconnect_never_takes_the_seat_from_a_newer_connection(laptop):
    room = Room.playing()
    phones = room.connect(0, "phone").revision
    laptops = room.connect(0, "laptop").revision
    if laptop == "dropped":
        room.say(0, Drop(our_fault=False), "laptop")
    elif laptop != "connected":
        room.change_owner()
    assert room.refusal(0, resume(phones), "phone again") == "replaced"
    room.say(0, resume(laptops), "laptop again")
    room.say(0, room.next_move(), "laptop again")


def test_a_reconnect_replaces_its_own_dead_connection_as_often_as_it_must():
    room = Room.playing()
    seen = room.connect(0, "phone").revision
    for connection in ("second", "third"):
        room.say(0, resume(seen), connection)
    assert room.refusal(0, room.next_move(), "second") == "replaced"


def test_a_players_own_opening_beats_a_reconnect_that_overtook_it():
    room = Room.playing()
    seen = room.connect(0, "phone").revision
    room.say(0, resume(seen, opened_at=room.now), "phone again")
    room.connect(0, "laptop", opened_at=room.now - 1)
    assert room.refusal(0, room.next_move(), "phone again") == "replaced"


def test_a_reconnect_does_not_bring_back_a_person_who_is_idle():
    room = Room.playing(idle_turns=1, turn_seconds=10, pause_seconds=60)
    seen = room.connect(0, "phone").revision
    room.wait(11)
    room.answer("pass")
    room.say(0, resume(seen), "phone again")
    assert room.status(0) == "away"


def test_requests_that_are_sent_again_on_a_new_connection_have_one_effect():
    room = Room(chat=True)
    seen = room.connect(0, "phone").revision
    requests = [
        says.AddBot(bot="easy", request_id="a"),
        says.Swap(seats=(1, 2), request_id="b"),
        says.AddBot(bot="hard", request_id="c"),
        says.Remove(seat=1, request_id="d"),
        says.AddBot(bot="medium", request_id="e"),
        says.Say(text="Hello", request_id="f"),
    ]
    for connection in ("second", "third"):
        room.say(0, resume(seen), connection)
        for request in requests:
            room.say(0, request, connection)
        assert [seat and seat.bot for seat in room.stored.seats] == [None, "medium", "easy", None]
    assert [each.text for each in room.effects if isinstance(each, Chat)] == ["Hello"]


def test_a_request_that_was_refused_is_refused_again():
    room = Room()
    for _ in range(2):
        assert room.refusal(0, says.Remove(seat=2, request_id="a")) == "conflict"


def test_an_event_has_one_number_however_it_comes_and_whoever_owns_the_table():
    room = Room.playing()
    live = list(room.connect(0).events)
    room.say(0, room.next_move())
    live += room.connect(0).events
    room.say(1, room.next_move())
    live += room.connect(0).events
    room.change_owner()
    update = room.connect(0, since_turn=0)
    assert update.before_missed + [e for move in update.missed for e in move.events] == live
    assert room.connect(0, since_turn=1).before_missed == update.missed[0].events
    numbers = [event.number for event in live] + [update.next_event]
    assert len(live) >= 3
    assert numbers == sorted(set(numbers))

"""Choosing and changing seats in a lobby, and what bots are called."""

import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewBot, NewTable, Player
from emptyseat.bus.requests import Create, FindSeat, Remove
from emptyseat.errors import BadInput
from tests.coordinator.room import HOLD, READY, Room


def seating(room):
    return [seat and (seat.player_id or seat.info().name) for seat in room.stored.seats]


def with_bots(*bots):
    return Room(create=Create(NewTable(game="euchre", host=Player(id="p0"), bots=bots)))


def test_bots_take_the_seats_and_names_chosen_for_them_and_others_the_last():
    room = with_bots("easy", NewBot(bot="hard", seat=0, name="Meera"), NewBot(bot="easy", seat=3))
    assert seating(room) == ["Meera", "p0", "Easy bot", "Easy bot 2"]


def test_a_chosen_name_is_kept_even_if_it_is_another_bots_usual_one():
    room = with_bots("easy", NewBot(bot="hard", name="easy BOT"))
    assert seating(room) == ["p0", None, "Easy bot 2", "easy BOT"]


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ({"seat": 1}, {"seat": 1}, "seat 1 is taken"),
        ({"seat": 4}, {}, "there is no seat 4"),
        ({"name": "Meera"}, {"name": " meera"}, "another bot here is called"),
    ],
)
def test_a_table_whose_bots_clash_is_refused(first, second, reason):
    with pytest.raises(BadInput, match=reason):
        with_bots(NewBot(bot="easy", **first), NewBot(bot="easy", **second))


def test_a_guest_and_an_added_bot_get_the_seat_asked_for_or_a_refusal():
    room = Room()
    room.join("p1", seat=2)
    room.say(0, says.AddBot(bot="easy", seat=3, name="Meera"))
    for player, seat, reason in [("x", 2, "taken"), ("x", 4, "no seat 4"), ("p1", 1, "has seat 2")]:
        with pytest.raises(Refused, match=reason):
            room.join(player, seat=seat)
    assert room.refusal(0, says.AddBot(bot="easy", seat=2)) == "conflict"
    assert room.refusal(0, says.AddBot(bot="easy", seat=4)) == "conflict"
    assert room.refusal(0, says.AddBot(bot="easy", name="Meera")) == "conflict"
    assert seating(room) == ["p0", None, "p1", "Meera"]


def test_a_person_sits_in_an_empty_seat_or_changes_places_with_a_bot():
    room = Room(people=2, bots=1)
    room.say(1, says.Sit(seat=2))
    assert seating(room) == ["p0", None, "p1", "Easy bot"]
    room.say(1, says.Sit(seat=3))
    room.say(1, says.Sit(seat=3))
    assert seating(room) == ["p0", None, "Easy bot", "p1"]


def test_someone_who_moves_keeps_their_token_salt_and_rights_but_is_no_longer_ready():
    room = Room(people=3)
    room.say(0, says.Salt(salt="c0ffee"))
    for person in room.claims:
        room.say(person, says.Ready())
    room.say(0, says.Swap(seats=(0, 2)))
    table = room.updates[0][-1].table
    assert (room.updates[0][-1].seat, room.updates[2][-1].seat, table.host) == (2, 0, 2)
    assert [seat.ready for seat in table.seats[:3]] == [False, True, False]
    assert room.stored.seat_salts() == ["", "", "c0ffee", ""]
    admission = room.ask(FindSeat("p0"))
    assert (admission.seats, admission.claims) == ([2], [room.claims[0]])


def test_a_change_of_seats_gives_everyone_the_whole_time_to_be_ready():
    room = Room(people=2, bots=2)
    room.wait(READY - 1)
    room.say(1, says.Sit(seat=2))
    room.wait(READY - 1)
    assert room.stored.stage == "lobby"


def test_a_hold_moves_with_its_person():
    room = Room(people=2)
    room.drop(1)
    room.say(0, says.Swap(seats=(1, 0)))
    room.wait(HOLD)
    assert (room.status(0), room.status(1)) == ("away", "present")


@pytest.mark.parametrize("new_owner", [False, True])
def test_after_any_changes_of_seat_each_channel_carries_only_its_own_persons_view(new_owner):
    room = Room()
    room.say(0, says.Sit(seat=3))
    people = {0: "p0", room.join("p1"): "p1", room.join("p2"): "p2"}
    room.say(0, says.Swap(seats=(0, 1)))
    people[room.join("p3")] = "p3"
    room.say(0, says.Swap(seats=(3, 2)))
    if new_owner:
        room.change_owner()
    for channel in people:
        room.connect(channel)
        room.say(channel, says.Ready())
    assert (len(people), seating(room)) == (4, ["p2", "p1", "p0", "p3"])
    for channel, player_id in people.items():
        assert {update.own.player_id for update in room.updates[channel]} == {player_id}
        own_hand = room.game.view(seating(room).index(player_id)).hand
        assert tuple(room.updates[channel][-1].view["hand"]) == own_hand
        assert tuple(room.connect(channel).view["hand"]) == own_hand


@pytest.mark.parametrize("action", [says.Swap(seats=(1, 2)), says.Remove(seat=1)])
def test_a_gateways_retry_has_one_effect_even_at_a_new_owner(action):
    room = Room(people=2)
    request = room.request(0, action)
    room.ask(request)
    room.join("newcomer")
    before = seating(room)
    room.change_owner()
    room.ask(request)
    assert seating(room) == before


def test_a_removed_person_loses_their_token_and_cannot_come_back():
    room = Room(people=2, bots=1)
    room.say(0, says.Remove(seat=1))
    room.say(0, says.Remove(seat=3))
    room.change_owner()
    assert seating(room) == ["p0", None, None, None]
    assert room.updates[1][-1].connection is None
    assert room.refusal(1, says.Ready()) == "unauthorized"
    with pytest.raises(Refused, match="the host has removed"):
        room.join("p1")
    assert b"p1" not in room.written


@pytest.mark.parametrize(
    ("person", "action", "code"),
    [
        (1, says.Sit(seat=0), "conflict"),
        (1, says.Sit(seat=4), "bad_request"),
        (1, says.Swap(seats=(1, 2)), "forbidden"),
        (1, says.Remove(seat=0), "forbidden"),
        (0, says.Swap(seats=(1, 1)), "bad_request"),
        (0, says.Swap(seats=(1, 4)), "bad_request"),
        (0, says.Remove(seat=0), "bad_request"),
        (0, says.Remove(seat=2), "conflict"),
        (0, says.Remove(seat=4), "bad_request"),
    ],
)
def test_a_bad_change_of_seats_is_refused_and_changes_nothing(person, action, code):
    assert Room(people=2).refusal(person, action) == code


@pytest.mark.parametrize("action", [says.Sit(seat=2), says.Swap(seats=(0, 2)), says.Remove(seat=1)])
def test_seats_are_fixed_in_a_quick_match_and_once_play_has_begun(action):
    assert Room(people=2, wait=10).refusal(0, action) == "forbidden"
    assert Room.playing(people=2).refusal(0, action) == "conflict"


def test_the_studios_removal_says_whether_anyone_was_there():
    room = Room.playing(people=2)
    answers = [room.ask(Remove(player_id)).removed for player_id in ("nobody", "p1", "p1")]
    assert answers == [False, True, False]

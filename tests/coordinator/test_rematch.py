import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bus.requests import Close, PlanRematch
from emptyseat.coordinator.table.policy import LOBBY_SECONDS
from tests.coordinator.room import HOLD, Room


def plan(room, metadata=None):
    room.ask(Close())
    create = room.ask(PlanRematch())
    create.order.metadata = metadata
    return create


def seating(room):
    return [seat and (seat.info().name, seat.player_id, seat.bot) for seat in room.stored.seats]


def test_a_rematch_has_the_same_seats_host_options_and_settings_with_new_tokens():
    old = Room(people=2, bots=2, options={"points": 5}, chat=True)
    old.say(0, says.Salt(salt="c0ffee"))
    old.say(0, says.Sit(seat=3))
    create, written = plan(old), old.written
    new = Room(create=create, seed=1)
    assert seating(new) == seating(old)
    assert new.stored.options == old.stored.options | {"dealer": 0}
    assert new.stored.settings == old.stored.settings
    assert (new.stored.host, new.stored.origin.rematch_of, new.stored.salt()) == (
        3,
        "t",
        Room().stored.salt(),
    )
    assert not {claim.stay for claim in new.claims.values()} & {c.stay for c in old.claims.values()}
    assert (new.ask(create).seats, old.written) == ([1, 3], written)


@pytest.mark.parametrize(("game", "seats"), [("carrom", 2), ("euchre", 4), ("tarot", 3)])
def test_each_rematch_has_the_next_seat_move_first(game, seats):
    room, first = Room.playing(game, seats=seats), []
    for _ in range(seats + 1):
        first.append(room.mover)
        room = Room(create=plan(room))
        for seat in room.claims:
            room.say(seat, says.Ready())
    assert first == [*range(seats), 0]


def test_a_table_that_never_stored_its_first_seat_moves_it_on_too():
    room = Room.playing("carrom")
    del room.stored.options["first_seat"]
    assert plan(room).order.options["first_seat"] == 1


def test_only_a_finished_table_with_someone_left_has_a_rematch():
    room = Room.playing(people=1)
    with pytest.raises(Refused, match="it isn't finished"):
        room.ask(PlanRematch())
    room.say(0, says.Leave())
    with pytest.raises(Refused, match="nobody is left"):
        room.ask(PlanRematch())


def test_those_who_left_gave_up_or_were_erased_have_no_seat_and_another_is_host():
    old = Room.playing()
    old.say(0, says.Leave())
    old.say(1, says.GiveUp())
    old.ask(Close())
    old.stored.erase("p2")
    old.written = msgspec.json.encode(old.stored)
    new = Room(create=old.ask(PlanRematch()))
    assert (list(new.stored.people()), new.stored.host) == ([3], 3)


def test_a_rematch_deals_only_once_every_person_is_ready():
    room = Room(create=plan(Room.playing(people=2)))
    room.say(0, says.Ready())
    room.drop(1)
    room.wait(LOBBY_SECONDS - 1)
    update = room.connect(0)
    assert (update.table.stage, update.table.seats[1].ready, update.deadline) == (
        "lobby",
        False,
        None,
    )
    room.connect(1)
    room.say(1, says.Ready())
    assert room.stored.stage == "playing"


def test_otherwise_it_is_abandoned():
    room = Room(create=plan(Room.playing(people=2)))
    room.say(0, says.Ready())
    room.wait(LOBBY_SECONDS)
    assert (room.stored.closed, room.stored.shuffles) == ("abandoned", [])


def test_a_quick_matchs_rematch_waits_for_strangers_and_gives_a_leavers_seat_to_a_bot():
    room = Room(create=plan(Room.playing(people=3, wait=10)))
    stayer, leaver, absent = room.claims
    room.say(stayer, says.Ready())
    room.say(leaver, says.Leave())
    room.drop(absent)
    room.wait(2 * HOLD)
    assert (room.stored.stage, room.stored.host, room.status(absent)) == ("lobby", None, "away")
    assert room.stored.seat(leaver).bot


def test_a_later_request_may_not_give_other_metadata():
    old = Room.playing(people=1)
    new = Room(create=plan(old, {"stake": 5}))
    assert new.ask(plan(old)).table.id == new.ask(plan(old, {"stake": 5})).table.id
    with pytest.raises(Refused, match="other metadata"):
        new.ask(plan(old, {"stake": 50}))

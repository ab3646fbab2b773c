"""Matches that are played over days."""

from emptyseat.api import seat as says
from emptyseat.api.tables import DAY
from emptyseat.bus.requests import ReadRecord
from emptyseat.client import Player
from emptyseat.coordinator.table.messages import Announce, Announced, GatewaysChanged
from emptyseat.games.verify import mismatches
from tests.coordinator.room import START, Room
from tests.gateway.people import friends
from tests.rig import eventually


def slow_room(**more):
    room = Room.playing(correspondence=True, turn_seconds=2 * DAY, **more)
    for seat in room.claims:
        room.drop(seat)
    return room


def notices(room):
    return [each.turn.data for each in room.reported(Announce)]


def test_nobody_is_held_or_away_for_having_no_connection_and_the_table_sleeps():
    room = slow_room()
    room.send(GatewaysChanged({"gateway": room.now}, all_down=True))
    room.wait(2 * DAY - 1)
    assert {room.status(seat) for seat in room.claims} == {"present"}
    assert (room.stored.moves, room.stored.idle_until) == ([], START + 2 * DAY)


def test_a_month_of_play_goes_through_deploys_with_its_deadlines_unmoved():
    room = slow_room(options={"points": 10})
    while not room.stored.over:
        assert room.stored.stage == "playing", "nobody says ready between hands"
        assert room.table.sleeps_from() == room.now
        mover, deadline = room.mover, room.now + 2 * DAY
        room.now += DAY / 8
        room.change_owner()
        assert room.connect(mover).deadline == deadline
        room.say(mover, room.next_move())
        room.drop(mover)
    assert room.now - START > 14 * DAY
    assert (room.stored.forced, mismatches(room.ask(ReadRecord()))) == ([], [])
    assert [notice.turn for notice in notices(room)] == list(range(len(room.stored.moves)))


def test_a_turn_is_announced_by_each_owner_until_its_notice_is_safe_and_only_then_sleeps():
    room = slow_room()
    room.outbox_up = False
    room.connect(mover := room.mover)
    room.say(mover, room.next_move())
    room.drop(mover)
    room.change_owner()
    earlier, first, again = room.reported(Announce)
    assert first == again
    notice = first.turn.data
    assert (notice.turn, notice.seat, notice.player_id) == (1, room.mover, f"p{room.mover}")
    assert notice.deadline.timestamp() == START + 2 * DAY
    room.send(Announced(earlier.turn))
    assert room.stored.idle_until is None
    room.send(Announced(first.turn))
    room.change_owner()
    assert (len(notices(room)), room.table.sleeps_from()) == (3, room.now)


def test_no_turn_is_announced_of_a_bot_of_someone_away_or_at_a_live_table():
    room = slow_room(people=1, idle_turns=1, pause_seconds=0)
    room.wait(30 * DAY)
    assert room.stored.over
    assert [notice.seat for notice in notices(room)] == [0]
    assert notices(Room.playing()) == []


def test_two_missed_turns_make_a_person_away_until_they_come_back():
    room = slow_room(people=1)
    room.wait(2 * DAY + 60)
    assert (room.status(0), room.stored.seat(0).forced_moves) == ("present", 1)
    while room.status(0) == "present":
        room.wait(room.wake_at - room.now)
    assert room.stored.seat(0).forced_moves == 2
    assert room.connect(0).own.status == "present"


def test_a_deadline_that_fell_in_an_outage_of_ours_is_held_against_nobody():
    room = slow_room(game="thulla", seats=2, idle_turns=1)
    mover = room.mover
    room.now += 3 * DAY
    room.change_owner()
    room.wait(5)
    assert (room.stored.forced, room.status(mover)) == ([0], "present")
    room.say(1 - mover, says.Leave())
    assert room.stored.seat(mover).outcome == "won"


def test_its_lobby_lasts_for_fourteen_days():
    room = Room(correspondence=True)
    room.drop(0)
    room.wait(14 * DAY - 1)
    assert (room.stored.stage, room.status(0)) == ("lobby", "present")
    room.wait(1)
    assert room.stored.closed == "abandoned"


async def test_its_code_is_kept_for_longer_and_wakes_it(rig):
    client = await rig.everything(games=())
    seated = await client.create_table(friends(correspondence=True, turn_seconds=DAY))
    await eventually(lambda: rig.readings().total("emptyseat_sleeping_tables") == 1)
    await rig.gateway()  # One that hasn't seen the code.
    other = await rig.client(rig.gateway_urls[-1])
    joined = await other.join(seated.table.code, Player(id="bo"))
    assert (joined.table.id, joined.table.correspondence) == (seated.table.id, True)
    stream = await (await rig.bus()).client.jetstream().stream_info("KV_lasting_invites")
    assert (stream.state.messages, stream.config.max_age > 14 * DAY) == (1, True)


def test_a_deadline_that_falls_while_no_gateway_is_up_is_not_held_against_the_player():
    room = slow_room(idle_turns=1)
    late = room.stored.seat(room.mover)
    room.send(GatewaysChanged({"gateway": room.now}, all_down=True))
    room.wait(2 * DAY + 10)
    assert (late.status, late.forced_moves, late.excused_moves) == ("present", 1, 1)


def test_a_new_owner_whose_clock_is_behind_moves_no_deadline():
    room = slow_room()
    room.now -= 60
    room.change_owner()
    assert [wait.until for wait in room.stored.waits] == [START + 2 * DAY]

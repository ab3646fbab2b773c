"""Who is host, and what protects the strangers at a quick match's table."""

import pytest

from emptyseat import dealing
from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewTable, Player
from emptyseat.bus.requests import Close, CreateMatch, JoinMatch, PlanRematch, ReadRecord, Rematched
from emptyseat.games.verify import mismatches
from tests.coordinator.room import HOLD, READY, Room
from tests.gateway.people import friends, token, until
from tests.rig import eventually


def rematch(room):
    room.ask(Close())
    return Room(create=room.ask(PlanRematch()))


def quick(**terms):
    return Room(create=CreateMatch(NewTable(game="euchre", host=Player(id="p0")), 60, **terms))


def test_a_host_who_is_away_hands_over_but_stays_the_creator():
    room = Room(people=3)
    room.drop(0)
    room.drop(1)
    room.wait(HOLD)
    assert room.stored.host == 2
    assert room.refusal(2, says.Remove(seat=0)) == "forbidden"
    room.say(2, says.Remove(seat=1))
    assert room.connect(0).table.host == 0


def test_a_lobby_that_waits_for_its_host_keeps_them():
    room = Room(people=2, wait_for_host=True)
    room.drop(0)
    room.wait(HOLD)
    assert room.stored.host == 0


def test_friends_can_play_a_rematch_whose_host_never_comes():
    room = rematch(Room.playing(people=3, wait_for_host=True))
    room.drop(0)
    for friend in (1, 2):
        room.say(friend, says.Ready())
    room.wait(HOLD)
    room.say(1, says.Remove(seat=0))
    room.say(1, says.AddBot(bot="easy"))
    assert room.stored.stage == "playing"


def test_a_ready_lapses_when_its_person_goes_away():
    room = rematch(Room.playing(people=2))
    room.say(0, says.Ready())
    room.drop(0)
    room.wait(HOLD)
    room.say(1, says.Ready())
    room.wait(10 * READY)
    assert (room.stored.stage, room.updates[1][-1].table.seats[0].ready) == ("lobby", False)


def test_each_rematch_moves_the_first_turn_on_and_nobodys_seat():
    room, first_movers = Room.playing(), []
    for _ in range(5):
        first_movers.append(room.mover)
        room = rematch(room)
        for seat in room.claims:
            room.say(seat, says.Ready())
    assert first_movers == [0, 1, 2, 3, 0]
    assert [seat.player_id for seat in room.stored.seats] == ["p0", "p1", "p2", "p3"]


def test_a_finished_table_tells_its_sockets_of_its_rematch_without_a_write():
    room = Room.playing()
    room.ask(Close())
    before = room.updates[0][-1]
    [show, _] = room.table.handle(Rematched(), room.now).effects
    assert b'"rematch":"' in show.updates[0]
    assert room.connect(0).revision == before.revision + 1


async def test_a_rematch_reaches_open_sockets_and_later_readers(rig):
    client = await rig.everything(games=())
    old = await client.create_table(friends(bots=3))
    async with client.seat(token(old)) as seat:
        await client.close_table(old.table.id)
        await until(seat, lambda update: update.record)
        assert (await client.table(old.table.id)).rematch is None
        new = await client.rematch(old.table.id)
        await eventually(lambda: seat.latest.table.rematch == new.table.id)
    assert (await client.table(old.table.id)).rematch == new.table.id


@pytest.mark.parametrize("text", [" ", "\n\n", "\u00a0\u200b\t"])
def test_chat_of_nothing_but_blanks_is_refused(text):
    assert Room(chat=True).refusal(0, says.Say(text=text)) == "bad_request"


@pytest.mark.parametrize(("people", "closed"), [(1, "no_match"), (2, None)])
def test_a_table_with_too_few_people_closes_when_the_wait_ends(people, closed):
    room = quick(min_people=2)
    if people == 2:
        room.connect(room.join("p1"))
    room.wait(60)
    assert room.stored.closed == closed


@pytest.mark.parametrize("how", ["leaves", "drops"])
def test_a_party_leaves_the_queue_as_one_and_is_told_why(how):
    room = quick(party=[Player(id="friend")])
    room.connect(room.join("stranger"))
    room.say(0, says.Leave()) if how == "leaves" else room.drop(0)
    room.wait(HOLD)
    assert [seat.player_id for seat in room.stored.people().values()] == ["stranger"]
    with pytest.raises(Refused, match="of your party has left") as refused:
        room.connect(2)
    assert refused.value.problem.rule == "party_left"


def test_strangers_seats_are_drawn_from_the_seed_alone_and_their_tokens_and_salts_follow():
    room = quick()
    for number in (1, 2, 3):
        room.connect(room.join(f"p{number}"))
    for channel in room.claims:
        room.say(channel, says.Salt(salt=f"0{channel}"))
        room.say(channel, says.Ready())
    order = dealing.seating(bytes(32), 4)
    assert order != [0, 1, 2, 3]
    assert [seat.player_id for seat in room.stored.seats] == [f"p{was}" for was in order]
    assert [room.connect(was).seat for was in order] == [0, 1, 2, 3]
    room.ask(Close())
    record = room.ask(ReadRecord())
    assert (record.seat_salts, mismatches(record)) == ([f"0{was}" for was in order], [])
    record.seating = order[::-1]
    assert mismatches(record) == ["the players weren't seated as the seed says"]


def test_a_table_with_a_party_keeps_its_seats():
    room = quick()
    room.ask(JoinMatch([Player(id="a"), Player(id="b")]))
    room.connect(room.join("c"))
    room.wait(READY)
    assert (room.stored.stage, room.stored.seating) == ("playing", None)

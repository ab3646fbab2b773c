"""Tables that the studio seats, with or without a time to start."""

from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import DAY, NewBot, NewPlayer, NewTable, Player, TableSettings
from emptyseat.bus.requests import Close, Create, Describe, PlanRematch
from emptyseat.coordinator.table.messages import GatewaysChanged
from emptyseat.coordinator.table.policy import LOBBY_SECONDS
from emptyseat.errors import BadInput
from emptyseat.stored.result import result_of
from tests.coordinator.room import HOLD, READY, START, Room

PAIR = [NewPlayer(id="asha"), NewPlayer(id="bo")]


def at(seconds):
    return datetime.fromtimestamp(START + seconds, UTC)


def seated(absent=(), **order):
    order = NewTable(**{"game": "thulla", "seats": 2, "players": PAIR} | order)
    return Room(create=Create(order), absent=absent)


def outcomes(room):
    return [seat.outcome for seat in result_of(room.stored).seats]


def test_players_and_bots_take_their_chosen_seats_and_each_player_gets_a_ticket():
    players = [NewPlayer(id="asha"), NewPlayer(id="bo", seat=3)]
    order = NewTable(game="euchre", players=players, bots=["easy", NewBot(bot="hard", seat=0)])
    admitted = Room(create=Create(order)).ask(Create(order))
    assert [seat.player_id or seat.bot for seat in admitted.table.seats] == [
        "hard",
        "asha",
        "easy",
        "bo",
    ]
    assert (admitted.seats, admitted.table.host) == ([1, 3], None)


@pytest.mark.parametrize(
    "action",
    [says.Remove(seat=1), says.Swap(seats=(0, 1)), says.Sit(seat=1), says.AddBot(bot="easy")],
)
def test_nobody_can_change_the_seating(action):
    assert seated().refusal(0, action) == "forbidden"


def test_without_a_time_it_deals_only_once_everyone_is_ready():
    room = seated(absent=[1])
    room.say(0, says.Ready())
    room.wait(HOLD + READY + 60)
    assert (room.stored.stage, room.stored.seat(1).player_id) == ("lobby", "bo")
    room.connect(1)
    room.say(1, says.Ready())
    assert room.stored.stage == "playing"


@pytest.mark.parametrize("declines", [False, True])
def test_without_a_time_nobody_wins_a_table_that_never_deals(declines):
    room = seated()
    room.say(1, says.Leave()) if declines else room.wait(LOBBY_SECONDS)
    assert (room.stored.closed, outcomes(room)) == ("abandoned", ["void", "void"])


def test_the_first_deal_is_at_its_time_and_no_sooner_even_after_a_months_sleep():
    room = seated(starts_at=at(29 * DAY))
    for seat in (0, 1):
        room.say(seat, says.Ready())
        room.drop(seat)
    room.wait(HOLD)
    assert (room.table.sleeps_from(), room.ask(Describe()).starts_at) == (room.now, at(29 * DAY))
    room.change_owner()
    room.wait(29 * DAY - HOLD - 1)
    assert room.connect(0).table.stage == "lobby"
    room.wait(1)
    assert room.stored.started_at == START + 29 * DAY


def test_a_stand_in_plays_for_a_no_show_who_is_put_out():
    room = seated(absent=[0], starts_at=at(60))
    room.wait(60)
    room.play_the_hand()
    assert outcomes(room) == ["left", "won"]


def test_someone_who_withdraws_keeps_their_seat_and_the_other_wins_at_the_start():
    room = seated(starts_at=at(60))
    room.say(0, says.GiveUp())
    assert [seat.outcome for seat in room.ask(Describe()).seats] == ["forfeited", None]
    room.wait(60)
    assert [seat.outcome for seat in room.ask(Describe()).seats] == ["forfeited", "won"]


def test_its_rematch_has_no_host_either():
    room = seated()
    room.ask(Close())
    again = Room(create=room.ask(PlanRematch()))
    assert (again.stored.host, again.refusal(0, says.Remove(seat=1))) == (None, "forbidden")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"players": PAIR[:1] * 2}, "players: .*asha.* is listed twice"),
        ({"players": [NewPlayer(id=id, seat=1) for id in "ab"]}, "players: seat 1 is taken"),
        ({"players": [NewPlayer(id="a", seat=2), PAIR[1]]}, "players: there is no seat 2"),
        ({"players": [NewPlayer(id="a", seat=0)], "bots": [NewBot(bot="easy", seat=0)]}, "seat 0"),
        ({"seats": 3}, "players: .* must fill the 3 seats"),
        ({"host": Player(id="h")}, "players: .* no `host`"),
        ({"starts_at": at(-1)}, "starts_at: that time is past"),
        ({"starts_at": at(30 * DAY + 1)}, "starts_at: .* 30 days"),
        ({"starts_at": at(1), "players": [], "host": Player(id="h")}, "starts_at: .* `players`"),
        ({"settings": TableSettings(turn_seconds=DAY)}, "turn_seconds: .* `correspondence`"),
    ],
)
def test_a_bad_order_is_refused_by_name(order, cause):
    with pytest.raises(BadInput, match=cause):
        seated(**order)


async def test_its_tickets_last_until_it_starts_and_a_time_needs_its_zone(rig):
    await rig.dealer()
    await rig.coordinator()
    await rig.gateway(token_seconds=60)
    client, starts_at = await rig.client(), datetime.now(UTC) + timedelta(days=20)
    order = NewTable(game="thulla", seats=2, players=PAIR, starts_at=starts_at)
    table = await client.create_table(order)
    assert (table.table.code, [each.player_id for each in table.tickets]) == (None, ["asha", "bo"])
    assert int(table.tickets[0].token.split(".")[-2]) == int(starts_at.timestamp() + 60)
    with pytest.raises(Refused, match=r"timezone.*starts_at"):
        await client.create_table(msgspec.structs.replace(order, starts_at=datetime(2099, 1, 1)))


@pytest.mark.parametrize("outage", ["gateways", "coordinator"])
def test_nobody_is_a_no_show_because_we_were_down_at_the_start(outage):
    room = seated(absent=(0, 1), starts_at=at(DAY))
    room.wait(DAY - 60)
    if outage == "gateways":
        room.send(GatewaysChanged({}, all_down=True))
        room.wait(600)
        room.send(GatewaysChanged({}, all_down=False))
    else:
        room.now += 600
        room.change_owner()
    room.wait(HOLD - 1)
    assert (room.stored.stage, room.stored.moves) == ("playing", [])
    room.connect(0)
    room.wait(2)
    assert [room.status(seat) for seat in (0, 1)] == ["present", "away"]

"""A person takes a bot's seat at a running table."""

import json

import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import Player
from emptyseat.bus.requests import Close, Describe, JoinMatch, PlanRematch, ReadRecord
from emptyseat.errors import BadInput
from emptyseat.games.verify import mismatches
from emptyseat.stored.result import result_of
from tests.coordinator.room import READY, Room
from tests.gateway.people import friends, token, until


def with_a_newcomer(seat=1, **more):
    room = Room.playing(**{"people": 1, "drop_in": True, "hints": True} | more)
    room.say(0, room.next_move())
    room.connect(room.join("new", seat=seat))
    return room


def next_hand(room):
    room.play_the_hand()
    room.wait(READY)


def test_a_newcomer_sees_nothing_of_the_bots_hand_and_cannot_move_for_it():
    room = with_a_newcomer()
    hand, first = room.game.view(1).hand, room.connect(1, since_turn=0)
    assert (first.own.watching, first.own.player_id, first.own.bot) == (True, "new", None)
    assert not [card for card in hand if f'"{card}"' in json.dumps(msgspec.to_builtins(first))]
    assert (room.mover, room.bot_moving) == (1, "easy")
    assert room.refusal(1, room.next_move()) == room.refusal(1, says.AskHint()) == "not_your_turn"
    room.play_the_hand()
    assert {(each.view["seat"], tuple(each.view["hand"])) for each in room.updates[1]} == {
        (None, ())
    }


def test_they_play_from_the_next_deal_with_the_seats_score():
    room = with_a_newcomer()
    room.play_the_hand()
    turn, scores = len(room.stored.moves), room.game.scores()
    room.wait(READY)
    update = room.updates[1][-1]
    assert (len(update.view["hand"]), update.own.watching, update.own.joined_turn) == (
        5,
        False,
        turn,
    )
    assert (update.table.scores, room.stored.seat(1).forced_moves) == (scores, 0)
    while not room.stored.over:
        next_hand(room)
    result = result_of(room.stored).seats[1]
    assert (result.joined_turn, result.outcome in ("won", "lost")) == (turn, True)
    assert mismatches(room.ask(ReadRecord())) == []


@pytest.mark.parametrize("leaves", [False, True])
def test_someone_who_never_played_has_a_void_result(leaves):
    room = with_a_newcomer()
    if leaves:
        room.say(1, says.Leave())
        next_hand(room)
        assert room.connect(1).view["hand"] == []
    room.ask(Close())
    assert result_of(room.stored).seats[1].outcome == "void"


def test_a_rematch_keeps_a_newcomers_seat_as_their_own_from_the_start():
    old = with_a_newcomer()
    old.ask(Close())
    seat = Room(create=old.ask(PlanRematch())).stored.seat(1)
    assert (seat.player_id, seat.bot, seat.dropped_in) == ("new", None, None)


def test_friends_cannot_drop_in_and_quit_to_hand_over_a_win():
    room = with_a_newcomer()
    room.connect(room.join("other", seat=3))
    next_hand(room)
    for friend in (1, 3):
        room.say(friend, says.GiveUp())
    room.ask(Close())
    outcomes = [seat.outcome for seat in result_of(room.stored).seats]
    assert outcomes == ["void", "forfeited", "void", "forfeited"]


def test_only_a_seat_that_has_always_been_a_bots_is_open():
    room = with_a_newcomer(seat=2, people=2)
    room.say(1, says.Leave())
    room.say(2, says.Leave())
    for seat in (1, 2):
        with pytest.raises(Refused, match=f"seat {seat} isn't a bot's"):
            room.join("late", seat=seat)
    with pytest.raises(Refused, match="already had a seat"):
        room.join("p1")
    assert room.ask(Describe()).drop_in
    assert room.join("late") == 3
    assert not room.ask(Describe()).drop_in


def test_a_quick_match_skips_a_table_that_is_nearly_over_and_a_code_does_not(monkeypatch):
    room = Room.playing(people=1, drop_in=True)
    assert room.ask(JoinMatch([Player(id="a"), Player(id="b")])).seats == [1, 3]
    monkeypatch.setattr(type(room.game), "nearly_over", lambda _: True)
    with pytest.raises(Refused, match="play has started"):
        room.ask(JoinMatch([Player(id="c")]))
    assert room.join("c") == 2


def test_without_the_setting_nobody_drops_in():
    with pytest.raises(Refused, match="play has started"):
        Room.playing(people=1).join("late")


@pytest.mark.parametrize(("game", "options"), [("thulla", {}), ("tarot", {"hands": 1})])
def test_a_game_of_one_round_refuses_the_setting(game, options):
    with pytest.raises(BadInput, match=r"drop_in: .* one round"):
        Room(game, options=options, drop_in=True)


async def test_the_invite_code_seats_a_person_at_a_running_table(rig):
    client = await rig.everything(games=())
    seated = await client.create_table(friends(bots=3, options={}, drop_in=True))
    async with client.seat(token(seated)) as host:
        await host.ready()
        code = (await until(host, lambda update: update.view)).table.code
        joined = await client.join(code, Player(id="bo"))
    assert (joined.table.stage, joined.table.seats[1].watching) == ("playing", True)
    assert [table.id for table in (await client.live_tables()).tables] == [seated.table.id]


@pytest.mark.parametrize("dealt_in", [False, True])
def test_friends_who_drop_in_and_quit_raise_nobodys_place(dealt_in):
    def places(room):
        while not room.stored.over:
            next_hand(room)
        return [seat.place for seat in result_of(room.stored).seats]

    seed = next(n for n in range(20) if places(Room.playing(people=1, seed=n))[0] == 2)
    room = with_a_newcomer(seed=seed)
    room.connect(room.join("other", seat=3))
    if dealt_in:
        next_hand(room)
    for friend in (1, 3):
        room.say(friend, says.Leave())
    assert places(room) == [2, None, 2, None]


def test_someone_whom_the_host_removed_cannot_drop_in_later():
    room = Room(people=2, bots=2, drop_in=True)
    room.say(0, says.Remove(seat=1))
    room.say(0, says.AddBot(bot="easy"))
    room.wait(READY)
    room.change_owner()
    with pytest.raises(Refused, match="the host has removed this player"):
        room.join("p1")
    room.ask(Close())
    assert room.stored.barred == []

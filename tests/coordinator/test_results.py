"""What a studio would pay on, for each way that a table can end."""

from datetime import UTC, datetime

import msgspec
import pytest
from hearts.game import GAME as HEARTS

from emptyseat.api import seat as says
from emptyseat.bus.requests import Close, Describe
from emptyseat.client import NewTable, Player, Refused, TableSettings
from emptyseat.coordinator.table.messages import GatewaysChanged, Seated
from emptyseat.games import Game, State, find_game, registry
from emptyseat.games.game import Options, View
from emptyseat.stored.result import result_of
from emptyseat.stored.table import read_table
from tests.coordinator.room import HOLD, READY, START, TURN, Room
from tests.support import ROOT


def outcomes(room):
    assert room.stored.stage == "finished"
    return [seat.outcome for seat in result_of(room.stored).seats]


def places(room):
    return [seat.place for seat in result_of(room.stored).seats]


def shown(room):
    return [(seat.outcome, seat.place) for seat in room.ask(Describe()).seats]


def plug_in(game, monkeypatch, request):
    monkeypatch.setattr(registry, "_plugged_in", lambda: {game.name: game})
    find_game.cache_clear()
    request.addfinalizer(find_game.cache_clear)


def step(room):
    """A person makes the default move, or a bot comes nearer to it by keeping silent."""
    if room.bot_moving:
        room.wait(room.wake_at - room.now)
    else:
        room.say(room.mover, room.next_move())


def time_out(room):
    turn = len(room.stored.moves)
    while len(room.stored.moves) == turn:
        room.wait(room.wake_at - room.now)


def play_on(room):
    while not room.stored.over:
        room.play_the_hand()
        room.wait(READY)


def thulla_with_one_seat_away():
    room = Room.playing("thulla", seats=4)
    while not any(room.game.away):
        room.say(room.mover, room.next_move())
    assert not room.stored.over
    return room, room.game.away.index(True)


def as_version_1(stored):
    """The table, read again from no more than version 1 stored."""
    table = msgspec.to_builtins(stored) | {"version": 1}
    table["order"] = table["origin"]["request"]
    for key in ("created_at", "started_at", "ended_at", "origin"):
        del table[key]
    kept = ("player", "bot", "stay", "status", "salt", "last_move")
    table["seats"] = [{key: seat[key] for key in kept if key in seat} for seat in table["seats"]]
    return read_table(msgspec.json.encode(table), stored.id, finished=True)


def test_a_match_played_out_is_won_and_lost_by_the_scores():
    room = Room.playing(options={"points": 5})
    play_on(room)
    evens, odds = room.stored.scores[:2]
    assert outcomes(room) == (["won", "lost"] if evens > odds else ["lost", "won"]) * 2
    assert places(room) == ([1, 2] if evens > odds else [2, 1]) * 2
    assert [seat.side for seat in result_of(room.stored).seats] == [0, 1, 0, 1]
    assert shown(room) == list(zip(outcomes(room), places(room), strict=True))


def test_only_the_best_score_wins_a_plug_in_that_says_nothing(monkeypatch, request):
    plug_in(HEARTS, monkeypatch, request)
    room = Room.playing("hearts", stand_in="random")
    play_on(room)
    ladder = sorted(set(room.stored.scores), reverse=True)
    assert len(ladder) == 4
    assert places(room) == [ladder.index(score) + 1 for score in room.stored.scores]
    assert outcomes(room) == ["won" if place == 1 else "lost" for place in places(room)]
    assert {seat.side for seat in result_of(room.stored).seats} == {None}


@pytest.mark.parametrize("seed", range(6))
def test_walking_away_at_the_deal_never_wins(seed):
    room = Room.playing("thulla", seats=2, seed=seed)
    room.drop(0)
    room.wait(HOLD)
    play_on(room)
    assert (outcomes(room), places(room)) == (["left", "won"], [None, 1])


def test_someone_who_is_away_gains_nothing_when_the_other_tires_and_leaves():
    room = Room.playing("thulla", seats=2)
    room.drop(0)
    room.wait(HOLD)
    room.say(1, says.Leave())
    room.connect(0, "back")
    room.ask(Close())
    assert outcomes(room) == ["left", "left"]


def test_someone_whose_stand_in_got_away_gains_nothing_by_coming_back():
    _, first = thulla_with_one_seat_away()
    room = Room.playing("thulla", seats=4)
    room.drop(first)
    room.wait(HOLD)
    while not room.game.away[first]:
        step(room)
    room.connect(first)
    assert shown(room)[first] == ("left", None)
    play_on(room)
    assert outcomes(room)[first] == "left"


def test_someone_who_got_away_keeps_their_win_when_they_close_the_app():
    room, away = thulla_with_one_seat_away()
    assert [n for n, each in enumerate(shown(room)) if each != (None, None)] == [away]
    assert shown(room)[away] == ("won", 1)
    room.drop(away)
    room.wait(HOLD)
    play_on(room)
    assert (outcomes(room)[away], sorted(places(room))) == ("won", [1, 1, 1, 2])


@pytest.mark.parametrize(("own", "forced", "outcome"), [(2, 2, "won"), (1, 2, "left")])
def test_stand_ins_may_make_half_of_a_persons_moves_and_no_more(own, forced, outcome):
    room = Room.playing("thulla", seats=2)
    for move in [step] * own + [time_out] * forced:
        while room.mover != 0:
            step(room)
        move(room)
    room.say(1, says.GiveUp())
    assert shown(room) == [(outcome, 1 if outcome == "won" else None), ("forfeited", None)]


def test_a_turn_that_ran_out_before_we_noticed_a_dead_gateway_is_not_held_against_anyone():
    room = Room.playing("thulla", seats=2)
    mover, died_at = room.mover, room.now + TURN - 0.5
    time_out(room)
    room.send(GatewaysChanged({"gateway": died_at}, all_down=False))
    room.say(1 - mover, says.Leave())
    assert shown(room)[mover] == ("won", 1)


def test_a_long_outage_makes_nobody_absent():
    room = Room.playing("thulla", seats=2)
    room.send(GatewaysChanged({"gateway": room.now}, all_down=True))
    room.wait(100 * HOLD)
    room.ask(Close())
    assert outcomes(room) == ["void", "void"]


def test_a_lobby_that_is_abandoned_is_void_for_those_who_were_away():
    room = Room(people=2)
    room.drop(0)
    room.wait(3600)
    assert outcomes(room) == ["void", "void"]


@pytest.mark.parametrize(("going", "outcome"), [(says.GiveUp, "forfeited"), (says.Leave, "left")])
def test_someone_who_goes_gets_nothing_from_their_stand_ins_win(going, outcome):
    room = Room.playing(options={"points": 5})
    room.say(1, going())  # With default moves, the odd seats win these deals.
    play_on(room)
    assert outcomes(room) == ["lost", outcome, "lost", "won"]
    forced = [seat.forced_moves for seat in result_of(room.stored).seats]
    assert forced == [0, len(room.stored.forced), 0, 0] != [0] * 4
    assert result_of(as_version_1(room.stored)).seats == result_of(room.stored).seats


def test_a_side_wins_once_every_opponent_has_gone_and_may_then_go_too():
    room = Room.playing()
    room.say(1, says.GiveUp())
    room.say(3, says.Leave())
    room.say(0, says.Leave())
    room.ask(Close())
    assert outcomes(room) == ["won", "forfeited", "won", "left"]


def test_a_table_that_closes_early_is_void_for_those_who_stayed():
    room = Room.playing()
    room.say(1, says.GiveUp())
    room.ask(Close())
    assert outcomes(room) == ["void", "forfeited", "void", "void"]


def test_a_thulla_seat_that_is_away_keeps_its_win_and_is_no_walkover():
    room, away = thulla_with_one_seat_away()
    stayer, *quitters = (seat for seat in range(4) if seat != away)
    for seat in (away, *quitters):
        room.say(seat, says.GiveUp())
    room.ask(Close())
    expected = {away: "won", stayer: "void"}
    assert outcomes(room) == [expected.get(seat, "forfeited") for seat in range(4)]
    assert result_of(as_version_1(room.stored)).seats == result_of(room.stored).seats


class Naming(State):
    """Each of two seats names its own score. Nothing is shuffled."""

    def __init__(self):
        self.named, self.to_move, self.chance = [0, 0], 0, None

    def play(self, move):
        self.named[self.to_move] = int(move)
        self.to_move = 1 if self.to_move == 0 else None
        return move

    def legal(self):
        return ("1", "2")

    def view(self, seat):
        return {"named": self.named}

    def events(self):
        return []

    def scores(self):
        return self.named

    shuffled = None


class NamingGame(Game):
    name, seat_counts, usual_seats, options_type, view_type = "naming", (2,), 2, Options, View
    check_view = sketch = None

    def start(self, seats, options):
        return Naming()


def test_a_game_without_chance_shows_its_first_view_and_has_a_winner(monkeypatch, request):
    plug_in(NamingGame(), monkeypatch, request)
    room = Room.playing("naming")
    assert room.updates[0][-1].view == {"named": [0, 0]}
    room.say(0, says.Move(turn=0, move="1"))
    room.say(1, says.Move(turn=1, move="2"))
    assert (outcomes(room), room.stored.started_at) == (["lost", "won"], START)


def test_a_lobby_that_never_dealt_has_no_start_and_no_scores():
    room = Room()
    room.wait(5)
    room.ask(Close())
    result = result_of(room.stored)
    assert [(seat.seat, seat.score, seat.outcome) for seat in result.seats] == [(0, None, "void")]
    assert (result.started_at, result.ended_at.timestamp()) == (None, START + 5)


def test_the_public_state_says_whose_turn_it_is_and_since_when():
    room = Room.playing(options={"points": 5})
    room.wait(3)
    room.say(room.mover, room.next_move())
    table = room.ask(Describe())
    assert (table.to_move, table.options["points"]) == (room.mover, 5)
    assert (table.created_at.timestamp(), table.moved_at.timestamp()) == (START, START + 3)
    assert room.stored.started_at == START


def test_a_table_of_version_1_has_a_result_without_times():
    sample = (ROOT / "tests/formats/finished-table-v1.json").read_bytes()
    result = result_of(read_table(sample, "0095feef356b149cc2e5f057", finished=True))
    assert (result.created_at, result.started_at, result.ended_at) == (None, None, None)
    assert [seat.outcome for seat in result.seats] == ["won", "lost", "won", "lost"]


async def test_the_end_note_has_the_result_with_its_metadata(rig):
    client, began = await rig.everything(games=()), datetime.now(UTC)
    metadata = {"stake": 2**70, "note": "a\0b", "odds": [1.5, None]}
    order = NewTable(
        game="euchre", host=Player(id="asha"), settings=TableSettings(feed="f"), metadata=metadata
    )
    async with client.feed("f") as batches:
        seated = await client.create_table(order)
        await client.close_table(seated.table.id)
        [note] = await anext(batches)
    assert note.result.metadata == metadata
    assert began <= note.result.created_at <= note.result.ended_at
    with pytest.raises(Refused, match=r"metadata: 2049 bytes .* limit of 2048"):
        await client.create_table(NewTable(game="euchre", metadata={"k": "x" * 2041}))


def test_no_walkover_is_awarded_before_strangers_know_their_sides():
    room = Room(people=4, wait=10)
    room.dealer_up = False
    room.wait(READY)
    for seat in (1, 3):
        room.say(seat, says.Leave())
    room.send(Seated([0, 2, 1, 3]))
    assert [seat.outcome for seat in room.stored.seats] == [None, None, "left", "left"]


def test_walking_away_gains_nothing_in_a_match_that_an_earlier_release_began():
    room = Room.playing("thulla", seats=2)
    for seat in room.stored.seats:
        seat.own_moves = None  # As the migration leaves it.
    room.drop(0)
    room.wait(HOLD)
    room.say(1, says.Leave())
    room.ask(Close())
    assert outcomes(room) == ["left", "left"]

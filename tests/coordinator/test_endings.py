"""How a table ends, on the table machine alone."""

import math

import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import Player
from emptyseat.bus.requests import Close, Describe, JoinMatch, ReadRecord
from emptyseat.coordinator.table import messages
from emptyseat.games import find_game
from emptyseat.games.verify import mismatches
from emptyseat.stored.table import read_table
from tests.coordinator.room import Room

MAY_ALL_PASS = [("tarot", {"hands": 3}), ("euchre", {"stick_the_dealer": False})]


def pass_until(room, rounds):
    while not room.stored.over and room.stored.rounds <= rounds:
        if room.stored.stage == "between_hands":
            for seat in room.claims:
                room.say(seat, says.Ready())
        else:
            room.say(room.mover, says.Move(turn=len(room.stored.moves), move="pass"))


@pytest.mark.parametrize(("game", "options"), MAY_ALL_PASS)
def test_fifty_void_deals_in_a_row_close_a_table_whoever_owns_it(game, options):
    room = Room.playing(game, options=options)
    pass_until(room, rounds=30)
    room.change_owner()
    pass_until(room, rounds=60)
    assert (room.stored.closed, room.stored.rounds) == ("too_many_void_deals", 50)
    assert mismatches(room.ask(ReadRecord())) == []


@pytest.mark.parametrize(("game", "options"), MAY_ALL_PASS)
def test_a_hand_that_is_played_starts_the_count_of_void_deals_again(game, options):
    room = Room.playing(game, options=options, policy={"most_void_deals": 5})
    pass_until(room, rounds=3)
    bid = next(move for move in room.game.legal() if move != "pass")
    room.say(room.mover, says.Move(turn=len(room.stored.moves), move=bid))
    room.play_the_hand()
    pass_until(room, rounds=20)
    assert (room.stored.closed, room.stored.rounds) == ("too_many_void_deals", 9)


def test_a_table_closes_in_the_write_that_takes_it_past_its_size():
    room = Room.playing("thulla", policy={"most_bytes": 1000})
    room.play_the_hand()
    assert room.stored.closed == "too_large"
    assert mismatches(room.updates[0][-1].record) == []


def test_the_record_waits_for_the_reveal_which_is_asked_for_once():
    room = Room.playing()
    room.dealer_up = False
    room.ask(Close())
    with pytest.raises(Refused, match="waiting for the dealer's reveal"):
        room.ask(ReadRecord())
    room.send(messages.Resumed())
    assert len(room.reported(messages.AskReveal)) == 1
    assert room.table.waiting_on_us_since() == room.now
    room.send(messages.Revealed("00" * 32))
    assert room.updates[0][-1].record.seed == room.ask(ReadRecord()).seed == "00" * 32
    assert room.table.waiting_on_us_since() == math.inf


def test_a_shuffle_that_comes_after_the_close_is_ignored():
    room = Room(bots=3)
    room.dealer_up = False
    room.say(0, says.Ready())
    room.ask(Close())
    room.send(messages.Shuffled(range(24)))
    assert (room.stored.shuffles, len(room.reported(messages.AskReveal))) == ([], 1)


def test_a_refused_shuffle_closes_the_table():
    room = Room(bots=3)
    room.dealer_up = False
    room.say(0, says.Ready())
    room.send(messages.DealerRefused())
    assert room.stored.closed == "dealer_refused"


@pytest.mark.parametrize("method", ["play", "view", "events", "scores", "checkpoint"])
def test_a_crash_in_the_games_code_closes_the_table_and_still_answers(monkeypatch, method):
    room = Room.playing()
    move = room.next_move()
    monkeypatch.setattr(type(room.game), method, None)
    assert isinstance(room.send(room.request(0, move))[-1], messages.Answer)
    [crash] = room.reported(messages.Crashed)
    assert isinstance(crash.error, TypeError)
    assert room.ask(Describe()).closed == room.updates[0][-1].record.closed == "rules_error"


def play_it_out(room):
    bid = next(move for move in room.game.legal() if move != "pass")
    room.say(room.mover, says.Move(turn=0, move=bid))
    while not room.stored.over:
        room.send(room.request(room.mover, room.next_move()))


@pytest.mark.parametrize("method", ["side", "opponents"])
@pytest.mark.parametrize(
    "ending",
    [play_it_out, lambda room: room.say(0, says.Leave()), lambda room: room.ask(Close())],
)
def test_a_crash_in_a_games_sides_closes_the_table_and_nobody_wins(monkeypatch, method, ending):
    room = Room.playing("tarot", options={"hands": 1})
    monkeypatch.setattr(type(find_game("tarot")), method, None)
    ending(room)
    stored = read_table(room.written, "t", finished=True)
    assert (stored.closed, len(room.reported(messages.Crashed))) == ("rules_error", 1)
    assert {seat.outcome for seat in stored.seats} <= {"void", "left"}


def test_a_crash_in_a_games_sides_closes_a_lobby_that_seats_a_party(monkeypatch):
    room = Room()
    monkeypatch.setattr(type(find_game("euchre")), "side", None)
    room.send(JoinMatch([Player(id="p0")]))
    assert read_table(room.written, "t", finished=True).closed == "rules_error"


def test_a_crash_in_the_first_call_of_a_new_owner_closes_the_table(monkeypatch):
    room = Room.playing()
    monkeypatch.setattr(type(room.game), "together", None)
    room.change_owner()
    assert read_table(room.written, "t", finished=True).closed == "rules_error"


@pytest.mark.parametrize(
    ("method", "result"),
    [
        ("play", None),
        ("scores", [0.5] * 4),
        ("scores", [0]),
        ("settled", "victory"),
        ("seconds_to_show", None),
    ],
)
def test_a_result_that_could_not_be_stored_counts_as_a_crash(monkeypatch, method, result):
    room = Room.playing("thulla")
    move = room.next_move()
    monkeypatch.setattr(type(room.game), method, lambda *_: result)
    room.send(room.request(room.mover, move))
    assert read_table(room.written, "t", finished=True).closed == "rules_error"


def test_a_crash_in_a_bots_turn_is_stored_before_the_seed_is_asked_for(monkeypatch):
    room = Room.playing("thulla", people=1)
    while not room.bot_moving:
        room.say(0, room.next_move())
    monkeypatch.setattr(type(room.game), "play", None)
    room.dealer_up = False
    room.wait(10)
    assert read_table(room.written, "t").closed == "rules_error"
    assert len(room.reported(messages.AskReveal)) == 1


@pytest.mark.parametrize("people", [1, 4])
@pytest.mark.parametrize("seed", range(4))
def test_a_table_finishes_even_if_its_last_position_cannot_be_shown(monkeypatch, people, seed):
    room = Room.playing("thulla", people, seed=seed)
    view = type(room.game).view
    monkeypatch.setattr(
        type(room.game), "view", lambda game, seat: view(None if game.finished else game, seat)
    )
    room.play_the_hand()
    assert read_table(room.written, "t", finished=True).seed
    assert room.connect(0, "again").record.moves == room.stored.moves


def test_the_seed_is_asked_for_even_if_a_held_update_crashes_in_that_step(monkeypatch):
    room = Room.playing()
    room.written = room.table.handle(Close(), room.now).write
    monkeypatch.setattr(type(room.game), "view", None)
    room.now, room.dealer_up = room.now + 1, False
    room.send(messages.Tick())
    assert len(room.reported(messages.Crashed)) == len(room.reported(messages.AskReveal)) == 1

"""Moves that are chosen at the same time, dice that are fetched ahead, and a change of rules."""

import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.bus.requests import Close, ReadRecord
from emptyseat.client import Evidence
from emptyseat.coordinator.table import messages
from emptyseat.games import find_game
from emptyseat.games.verify import mismatches
from emptyseat.stored.table import Unreadable
from tests.coordinator.room import TURN, Room

pytestmark = pytest.mark.usefixtures("example_games")


def hearts(**more):
    return Room.playing("hearts", stand_in="random", **more)


def choose(room, seat, turn=None):
    """Makes the first move that the seat's own update offers."""
    update = room.connect(seat, resuming=True)
    move = says.Move(turn=update.table.turn if turn is None else turn, move=update.view["legal"][0])
    room.say(seat, move)
    return move


def test_everyone_passes_at_once_in_any_order_and_the_record_has_them_in_seat_order():
    room = hearts()
    assert [room.updates[seat][-1].turn for seat in range(4)] == [None, 3, 6, 9]
    chosen = {seat: [choose(room, seat).move for _ in range(3)] for seat in (3, 1, 2)}
    assert room.stored.moves == []
    chosen[0] = [choose(room, 0).move for _ in range(3)]
    assert room.stored.moves == [move for seat in range(4) for move in chosen[seat]]
    assert [each.turn for each in room.reported(messages.Moved) if each.move] == list(range(12))
    room.play_the_hand()
    room.ask(Close())
    assert mismatches(room.ask(ReadRecord())) == []


def test_a_seat_that_is_told_of_sealed_moves_all_at_once_has_missed_none():
    room, evidence = hearts(), Evidence()
    evidence.witness(room.connect(1, resuming=True))
    room.updates.clear()
    for seat in (3, 1, 2, 0):
        for _ in range(3):
            choose(room, seat)
    for update in room.updates[1]:
        evidence.witness(update)
    assert (evidence.turn, evidence.unheard) == (12, [])


def test_a_sealed_choice_reaches_nobody_else_and_outlives_a_crash():
    room = hearts(people=3)
    room.watch()
    room.effects.clear()
    card = choose(room, 2).move.split()[-1]
    room.change_owner()
    sent = [e.update for e in room.reported(messages.ShowSpectators)]
    sent += [u for e in room.reported(messages.Show) for seat, u in e.updates.items() if seat != 2]
    sent += [msgspec.json.encode(e.turn.request) for e in room.reported(messages.AskBot)]
    sent += [str(e.move).encode() for e in room.reported(messages.Moved)]
    assert len(sent) > 5
    assert not [each for each in sent if card.encode() + b'"' in each]
    assert not [move for move in room.connect(2).view["legal"] if move.endswith(card)]
    room.ask(Close())
    assert room.ask(ReadRecord()).moves == []


def test_a_repeat_seals_nothing_more_and_a_move_may_cross_another_seats():
    room = hearts()
    first = choose(room, 1)
    room.say(1, first)
    assert len(room.stored.sealed) == 1
    choose(room, 0)
    choose(room, 1, turn=0)
    choose(room, 1, turn=5)
    assert sorted(room.stored.sealed) == [3, 4, 5]
    assert room.refusal(2, says.Move(turn=2, move=first.move)) == "stale_turn"
    assert room.refusal(2, says.Move(turn=1, move=first.move)) == "illegal_move"


def test_each_seat_has_its_own_clock_and_stand_in():
    room = hearts()
    room.wait(TURN - 1)
    choose(room, 2)
    room.wait(5)
    assert [room.stored.seat(seat).forced_moves for seat in range(4)] == [1, 1, 0, 1]
    assert room.stored.forced == [0]


def test_bots_choose_at_the_same_time_and_are_logged_in_the_order_of_play():
    room = hearts(people=1, bot="random")
    assert [each.turn.number for each in room.reported(messages.AskBot)] == [3, 6, 9]
    room.wait(10)
    assert (len(room.stored.sealed), room.stored.bot_log) == (9, None)
    for _ in range(3):
        choose(room, 0)
    assert room.stored.bot_log.fallbacks == room.stored.forced == list(range(3, 12))


def test_a_roll_costs_no_call_to_the_dealer_and_no_write_of_its_own():
    room = Room.playing("ludo", stand_in="random")
    revision, rolls = room.stored.revision, len(room.stored.shuffles)
    for _ in range(40):
        room.say(room.mover, room.next_move())
        assert any("die" in (event.detail or {}) for event in room.updates[0][-1].events)
    calls = len(room.reported(messages.AskShuffle)) - 1
    assert calls <= (len(room.stored.shuffles) - rolls) / 32
    assert room.stored.revision == revision + 40 + calls
    room.change_owner()
    room.play_the_hand()
    assert mismatches(room.ask(ReadRecord())) == []


def test_a_table_that_was_stored_under_other_rules_is_never_played_by_these(monkeypatch):
    room = hearts()
    monkeypatch.setattr(type(find_game("hearts")), "rules_version", 7)
    with pytest.raises(Unreadable, match=r"version 1 of the rules of hearts, and version 7"):
        room.change_owner()


def test_each_seat_is_shown_its_own_deadline():
    room = hearts()
    room.wait(TURN - 1)
    choose(room, 2)
    assert [room.updates[seat][-1].time_left_ms for seat in range(4)] == [1000, 1000, 30_000, 1000]

"""Chat, spectators, and the moves that someone has missed."""

import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.builtin.thulla.rules import ThullaState
from emptyseat.coordinator.table import messages
from emptyseat.games import State, game_names
from tests.coordinator.room import TURN, Room


def test_chat_is_passed_on_once_from_the_speakers_present_seat_and_never_stored():
    room = Room(people=2, chat=True)
    room.say(1, says.Sit(seat=3))
    written, request = room.written, room.request(1, says.Say(text="<b>hi</b>"))
    for _ in range(2):
        room.ask(request)
    assert room.reported(messages.Chat) == [messages.Chat(3, "<b>hi</b>")]
    assert room.written == written


def test_chat_needs_the_setting_and_a_seat_that_is_still_yours():
    assert Room().refusal(0, says.Say(text="hi")) == "forbidden"
    room = Room.playing(chat=True)
    room.say(0, says.Leave())
    assert room.refusal(0, says.Say(text="hi")) == "forbidden"


def public_updates(room):
    shown = room.reported(messages.ShowSpectators)
    return [msgspec.json.decode(each.update, type=says.Update) for each in shown]


def play(room, moves):
    """Returns what the last seat was shown of each move, with any deal that followed."""
    last, told = len(room.stored.seats) - 1, []
    seen = len(room.updates[last])
    for _ in range(moves):
        if room.stored.over:
            break
        room.say(room.mover, room.next_move())
        for person in room.claims if room.stored.stage == "between_hands" else ():
            room.say(person, says.Ready())
    for update in room.updates[last][seen:]:
        if move := update.last_move:
            turn = update.table.turn - 1
            told.append(says.MissedMove(turn=turn, seat=move.seat, move=move.move, events=[]))
        told[-1].events += update.events
    return told


def test_a_table_sends_one_public_update_a_change_from_its_first_spectator_on():
    room = Room.playing()
    play(room, 1)
    assert not public_updates(room)
    for _ in range(3):
        room.watch()
    room.change_owner()
    room.effects.clear()
    play(room, 1)
    assert [update.table.turn for update in public_updates(room)] == [2]


def test_a_spectator_has_no_seat_and_no_invite_code():
    room = Room()
    room.stored.code = "KMT4XA"
    assert room.connect(0).table.code == "KMT4XA"
    update = room.watch()
    assert (update.seat, update.connection, update.table.code, update.view) == (None,) * 4


@pytest.mark.parametrize("game", game_names())
def test_a_spectator_is_sent_nothing_that_names_a_card_hidden_from_any_seat(game):
    room = Room.playing(game)
    for _ in range(12):
        update = room.watch(since_turn=0)
        sent = msgspec.json.encode([update, *public_updates(room)]).decode()
        hidden = {card for seat in room.claims for card in room.game.unseen(seat)}
        assert [card for card in hidden if f'"{card}"' in sent or f" {card}" in sent] == []
        assert (update.view["seat"], update.view["legal"]) == (None, [])
        play(room, 1)


def test_a_game_with_no_public_view_is_watched_without_one(monkeypatch):
    monkeypatch.setattr(ThullaState, "public_view", State.public_view)
    room = Room.playing("thulla")
    play(room, 1)
    update = room.watch()
    assert (update.view, update.last_move.move, update.events[0].kind) == (None, "AS", "card")


@pytest.mark.parametrize(
    ("game", "options"), [("euchre", {}), ("tarot", {}), ("thulla", {"empty_lead": "draw"})]
)
@pytest.mark.parametrize("new_owner", [False, True])
def test_missed_is_the_last_50_moves_as_the_table_saw_them(game, options, new_owner):
    room, told = Room.playing(game, options=options), []
    for moves in (3, 30, 55):
        told += play(room, moves)
        if new_owner and not room.stored.over:
            room.change_owner()
        for since in (0, len(told) - 2):
            for update in (room.connect(0, since_turn=since), room.watch(since)):
                assert update.missed == told[since:][-50:]
                assert update.missed_from == update.missed[0].turn
    assert len(told) > 50


def test_missed_hides_a_discard_even_from_the_one_who_made_it():
    room = Room.playing()
    room.say(0, says.Move(turn=0, move="order"))
    play(room, 1)
    assert [each.move for each in room.connect(3, since_turn=0).missed] == ["order", "discard"]


def test_missed_is_empty_for_someone_who_is_up_to_date_and_absent_unless_asked_for():
    room = Room.playing()
    play(room, 2)
    for since in (2, 99):
        update = room.connect(0, since_turn=since)
        assert (update.missed, update.missed_from) == ([], 2)
    assert room.connect(0).missed is None
    assert Room().connect(0, since_turn=0).missed == []


@pytest.mark.parametrize("mode", ["classic", "tal-gach"])
def test_carrom_tells_its_latest_strokes_and_says_where_they_start(mode):
    room = Room.playing("carrom", options={"mode": mode})
    told = play(room, 3)
    assert room.watch(0).missed == told
    told += play(room, 22)
    update = room.watch(0)
    assert 0 < update.missed_from <= 15
    assert update.missed == told[update.missed_from :]
    room.change_owner()
    later = play(room, 2)
    update = room.watch(0)
    assert (update.missed, update.missed_from) == (later, 25)


def test_a_missed_move_says_whether_a_stand_in_made_it():
    room = Room.playing()
    room.say(0, room.next_move())
    room.wait(TURN + 5)
    assert [each.forced for each in room.connect(3, since_turn=0).missed] == [False, True]

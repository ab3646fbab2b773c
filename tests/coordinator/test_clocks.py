import random

import pytest

from emptyseat.api import seat as says
from emptyseat.coordinator.hosting.gateway_watch import SILENCE_SECONDS, GatewayWatch
from emptyseat.coordinator.table.bots import pause
from emptyseat.coordinator.table.messages import GatewaysChanged
from emptyseat.coordinator.table.policy import LOBBY_SECONDS
from tests.coordinator.room import HOLD, READY, START, TURN, Room

MOMENT = 0.01


def between_hands(**more):
    room = Room.playing(**more)
    room.play_the_hand()
    assert room.stored.stage == "between_hands"
    return room


@pytest.mark.parametrize(
    ("game", "seats", "options", "phases"),
    [
        ("thulla", 4, {}, {"lead", "follow", "answer a call"}),
        ("euchre", 4, {}, {"bid", "discard", "play"}),
        ("tarot", 5, {}, {"bid", "call", "discard", "slam", "play"}),
        ("carrom", 2, {"boards": 2}, {"strike"}),
    ],
)
def test_a_turn_times_out_in_every_phase(game, seats, options, phases):
    chance, unseen = random.Random(1), set(phases)
    for seed in range(50):
        room = Room.playing(game, seats=seats, options=options, seed=seed)
        while unseen and room.stored.stage == "playing":
            turn = len(room.stored.moves)
            unseen.discard(phase_of(game, room.game.view(room.mover)))
            move = chance.choice(room.game.legal() or [room.game.default_move()])
            assert room.wake_at == pytest.approx(room.now + TURN)
            room.wait(TURN - MOMENT)
            assert room.bot_moving is None
            room.wait(room.wake_at - room.now)
            if len(room.stored.moves) == turn:  # There is a choice to make.
                assert room.bot_moving == "hard"
                room.answer(move)
            assert room.stored.forced[-1] == turn
    assert not unseen


def phase_of(game, view):
    if game == "thulla":
        return "answer a call" if view.caller is not None else "follow" if view.trick else "lead"
    return getattr(view, "phase", "strike")


def test_a_full_lobby_waits_for_ready_only_until_the_limit():
    room = Room(people=2, bots=2)
    room.say(0, says.Ready())
    room.wait(READY - MOMENT)
    assert room.stored.stage == "lobby"
    room.wait(2 * MOMENT)
    assert room.stored.stage == "playing"


def test_a_lobby_with_an_empty_seat_waits_until_it_is_abandoned():
    room = Room(people=2)
    room.wait(LOBBY_SECONDS - MOMENT)
    assert room.stored.stage == "lobby"
    room.wait(2 * MOMENT)
    assert room.stored.closed == "abandoned"


@pytest.mark.parametrize(
    ("game", "options"), [("euchre", {}), ("carrom", {"boards": 2})], ids=["euchre", "carrom"]
)
def test_the_next_hand_waits_for_ready_only_until_the_limit(game, options):
    room = between_hands(game=game, options=options)
    room.say(0, says.Ready())
    room.wait(READY - MOMENT)
    assert room.stored.stage == "between_hands"
    room.wait(2 * MOMENT)
    assert room.stored.rounds == 2


def test_a_thrown_in_deal_waits_for_ready_too():
    room = Room.playing("tarot")
    for _ in range(4):
        room.say(room.mover, says.Move(turn=len(room.stored.moves), move="pass"))
    assert room.stored.stage == "between_hands"


def test_nobody_waits_for_a_bot_or_for_someone_who_has_gone():
    room = between_hands(people=3)
    room.say(1, says.Leave())
    room.say(0, says.Ready())
    assert room.stored.stage == "between_hands"
    room.say(2, says.Ready())
    assert room.stored.stage == "playing"


def test_ready_for_one_hand_is_not_ready_for_the_next():
    room = between_hands(people=1)
    room.say(0, says.Ready())
    room.say(0, says.Ready())
    room.play_the_hand()
    assert room.table.state.awaited() == [0]


def test_reconnecting_does_not_extend_a_turn():
    room = Room.playing()
    room.wait(10)
    room.drop(room.mover)
    room.wait(10)
    assert room.connect(room.mover, "second").deadline == START + TURN


def test_a_turn_runs_out_during_a_hold():
    room = Room.playing(turn_seconds=5)
    room.drop(room.mover)
    room.wait(5)
    assert (room.status(room.mover), room.bot_moving) == ("held", "hard")


def test_a_return_just_inside_25_seconds_finds_the_seat_untouched():
    room = Room.playing()
    room.drop(room.mover)
    assert room.wake_at == START + 25
    room.wait(25 - MOMENT)
    assert (room.status(room.mover), room.bot_moving) == ("held", None)
    room.connect(room.mover, "second")
    room.wait(1)
    assert (room.status(room.mover), room.bot_moving) == ("present", None)


def test_a_return_just_after_25_seconds_takes_the_seat_back_from_the_bot():
    room = Room.playing(stand_in="easy")
    room.drop(seat := room.mover)
    room.wait(25 + MOMENT)
    assert (room.status(seat), room.bot_moving) == ("away", "easy")
    room.connect(seat, "second")
    assert (room.status(seat), room.bot_moving) == ("present", None)
    room.say(seat, room.next_move(), "second")
    assert room.stored.forced == []


def test_hearing_of_a_drop_twice_does_not_restart_the_hold():
    room = Room.playing()
    room.drop(0)
    room.wait(HOLD - 1)
    room.drop(0)
    room.wait(1)
    assert room.status(0) == "away"


def test_time_lost_with_a_gateway_is_given_back():
    room = Room.playing()
    room.wait(TURN - 2)
    room.drop(room.mover, our_fault=True)
    room.wait(10)
    assert room.bot_moving is None
    assert room.connect(room.mover, "second").deadline == room.now + 2


def test_only_the_part_of_an_outage_that_fell_in_the_turn_is_given_back():
    room = Room.playing()
    room.drop(1, our_fault=True)
    room.wait(10)
    room.say(0, room.next_move())
    room.wait(3)
    assert room.connect(1, "second").deadline == room.now + TURN


def test_the_next_hand_waits_for_someone_whom_we_cut_off():
    room = between_hands(people=1)
    room.drop(0, our_fault=True)
    room.wait(READY + 1)
    assert room.connect(0, "second").deadline == round(room.now + READY, 3)


def test_someone_whom_we_cut_off_still_loses_the_hold_if_they_stay_away():
    room = Room.playing()
    room.drop(room.mover, our_fault=True)
    room.wait(HOLD)
    assert room.bot_moving == "hard"


def test_holds_and_clocks_stand_still_while_no_gateway_is_up():
    room = Room.playing()
    room.send(GatewaysChanged({"gateway": room.now}, all_down=True))
    room.wait(10 * HOLD - 1)
    room.send(GatewaysChanged({}, all_down=False))
    room.wait(HOLD - MOMENT)
    assert (room.status(room.mover), room.bot_moving) == ("held", None)
    assert room.connect(room.mover, "second").deadline == room.now + TURN


def test_a_new_owner_gives_a_whole_turn_and_a_whole_hold():
    room = Room.playing()
    room.drop(room.mover)
    room.now += 100
    room.change_owner()
    room.wait(HOLD - MOMENT)
    assert (room.status(room.mover), room.bot_moving) == ("held", None)


def test_a_silent_gateway_is_reported_once_with_the_time_it_was_last_heard():
    gateways = GatewayWatch()
    gateways.heard("a", 10)
    assert not any(gateways.changes(10 + share * SILENCE_SECONDS / 4) for share in range(5))
    assert gateways.changes(11 + SILENCE_SECONDS) == GatewaysChanged({"a": 10}, all_down=True)
    assert gateways.changes(12 + SILENCE_SECONDS) is None
    assert gateways.all_down
    gateways.heard("b", 20)
    assert not gateways.all_down, "a new table would stop the clocks of those yet to connect"
    assert gateways.changes(20) == GatewaysChanged({}, all_down=False)


@pytest.mark.parametrize(
    ("table", "least", "most"),
    [
        ({"game": "euchre"}, 0.7, 1.3),
        ({"game": "thulla", "wait": 0}, 0.7, 1.3),
        ({"game": "carrom", "wait": 0}, 2.5, 6.3),
        ({"game": "carrom", "wait": 0, "pace_ms": 100}, 0.07, 0.13),
        ({"game": "tarot", "pace_ms": 0}, 0, 0),
    ],
)
def test_bots_keep_the_tables_pace(table, least, most):
    room = Room(**table)
    pauses = [pause(room.table.state) for _ in range(500)]
    assert least <= min(pauses) <= least + (most - least) / 10
    assert most - (most - least) / 10 <= max(pauses) <= most

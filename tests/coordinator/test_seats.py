import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bots import bots_of
from emptyseat.bus.requests import AtSeat, Connect
from emptyseat.coordinator.table.levels import Levels
from tests.coordinator.room import HOLD, TURN, Room


def test_joining_again_gives_the_same_seat():
    room = Room(people=2)
    claim = room.claims[1]
    assert room.join("p1") == 1
    assert room.claims[1] == claim


def test_only_the_host_adds_bots_and_only_before_play():
    room = Room(people=2)
    assert room.refusal(1, says.AddBot(bot="easy")) == "forbidden"
    room.say(0, says.AddBot(bot="easy"))
    room.say(0, says.AddBot(bot="expert"))
    assert [seat.bot for seat in room.stored.seats] == [None, None, "easy", "expert"]
    assert room.refusal(0, says.AddBot(bot="easy")) == "conflict"
    assert Room.playing().refusal(0, says.AddBot(bot="easy")) == "conflict"


def test_an_unknown_level_is_refused_with_the_known_ones():
    with pytest.raises(Refused, match="'wizard'; available: easy"):
        Room().say(0, says.AddBot(bot="wizard"))


def test_a_retried_request_adds_one_bot():
    room = Room()
    for _ in range(2):
        room.ask(AtSeat(room.claims[0], "first", 99, says.AddBot(bot="easy")))
    assert room.stored.seats.count(None) == 2


def test_the_next_person_is_host_when_the_host_leaves():
    room = Room(people=2)
    room.say(0, says.Leave())
    room.say(1, says.AddBot(bot="easy"))
    assert room.stored.seats[0].bot == "easy"


def test_a_token_dies_with_its_stay_in_the_seat():
    room = Room(people=2)
    old = room.claims[1]
    room.say(1, says.Leave())
    assert room.join("newcomer") == 1
    room.claims[1] = old
    assert room.refusal(1, Connect("gateway", resuming=False)) == "unauthorized"
    room.say(1, says.Leave())
    assert room.stored.seats[1].player.id == "newcomer"


def test_a_salt_is_taken_only_before_the_deal():
    room = Room(bots=3)
    room.say(0, says.Salt(salt="C0FFEE"))
    room.say(0, says.Ready())
    room.say(0, says.Salt(salt="c0ffee"))
    assert room.refusal(0, says.Salt(salt="00")) == "conflict"
    assert room.stored.seat_salts() == ["c0ffee", "", "", ""]


def test_a_salt_must_be_hex():
    with pytest.raises(Refused, match="the salt is not hex"):
        Room().say(0, says.Salt(salt="pepper"))


@pytest.mark.parametrize(
    ("seat", "turn", "move", "code"),
    [
        (1, 0, "pass", "not_your_turn"),
        (0, 1, "pass", "stale_turn"),
        (0, 0, "dance", "unreadable_move"),
        (0, 0, "call H", "illegal_move"),
    ],
)
def test_a_bad_move_is_refused_with_the_reason(seat, turn, move, code):
    assert Room.playing().refusal(seat, says.Move(turn=turn, move=move)) == code


def test_a_repeated_move_has_one_effect_and_another_for_that_turn_is_refused():
    room = Room.playing()
    for _ in range(2):
        room.say(0, says.Move(turn=0, move=" PASS"))
    assert room.stored.moves == ["pass"]
    assert room.refusal(0, says.Move(turn=0, move="order")) == "stale_turn"


def test_a_move_that_loses_the_race_with_the_clock_is_refused():
    room = Room.playing()
    room.wait(TURN)
    room.answer("pass")
    assert room.refusal(0, says.Move(turn=0, move="pass")) == "stale_turn"


def test_a_replaced_connection_can_neither_move_nor_resume_nor_start_a_hold():
    room = Room.playing()
    room.connect(0, "second")
    assert room.refusal(0, room.next_move()) == "replaced"
    assert room.refusal(0, Connect("gateway", resuming=True)) == "replaced"
    room.drop(0)
    assert room.status(0) == "present"


def test_an_older_hello_that_arrives_late_does_not_replace_a_newer_one():
    room = Room.playing()
    room.say(0, Connect("one gateway", resuming=False, opened_at=room.now - 1), "newer")
    late = Connect("another", resuming=False, opened_at=room.now - 2)
    assert room.refusal(0, late, "older") == "replaced"
    room.say(0, room.next_move(), "newer")


def test_a_gateway_whose_clock_is_ahead_keeps_no_later_hello_out():
    room = Room.playing()
    room.say(0, Connect("ahead", resuming=False, opened_at=room.now + 60), "older")
    room.wait(1)
    room.say(0, Connect("on time", resuming=False, opened_at=room.now), "newer")
    assert room.refusal(0, room.next_move(), "older") == "replaced"


@pytest.mark.parametrize(("word", "status"), [(says.Leave(), "left"), (says.GiveUp(), "forfeited")])
def test_someone_who_goes_is_replaced_at_once_and_for_good(word, status):
    room = Room.playing()
    room.say(0, word)
    room.connect(0)
    assert (room.status(0), room.bot_moving) == (status, "hard")
    assert room.refusal(0, room.next_move()) == "forbidden"


def test_a_forfeit_is_recorded_and_leaves_the_scores_alone():
    room = Room.playing(people=2)
    room.play_the_hand()
    scores = room.game.scores()
    room.say(0, says.GiveUp())
    assert room.stored.closed is None
    room.say(1, says.Leave())
    record = room.stored.record()
    assert (record.forfeits, record.closed, room.stored.scores) == ([0], "everyone_left", scores)


def test_a_table_plays_on_for_people_who_may_yet_return():
    room = Room.playing(people=1)
    room.drop(0)
    room.wait(3600)
    assert (room.stored.stage, room.stored.closed) == ("finished", None)


def test_hints_need_the_tables_leave_and_the_turn():
    assert Room.playing().refusal(0, says.AskHint()) == "forbidden"
    assert Room.playing(hints=True).refusal(1, says.AskHint()) == "not_your_turn"


def test_nobody_joins_once_play_has_started():
    with pytest.raises(Refused, match="play has started"):
        Room.playing().join("late")


def test_quick_match_bots_sit_down_after_the_wait_within_120_of_everyone():
    for seed in range(50):
        room = Room("carrom", seats=4, wait=10, seed=seed)
        room.join("low", rating=900)
        room.join("high", rating=1100)
        room.wait(9.99)
        assert room.stored.seats[3] is None
        room.wait(0.02)
        assert 980 <= room.stored.seats[3].rating <= 1020
        assert room.connect(0).table.seats[3].bot == "medium"


@pytest.mark.parametrize(
    ("rating", "level"),
    [
        (949, "easy"),
        (950, "medium"),
        (1099, "medium"),
        (1100, "hard"),
        (1299, "hard"),
        (1300, "expert"),
    ],
)
def test_a_quick_match_bots_level_follows_its_rating_in_carrom_and_not_in_thulla(rating, level):
    near = rating - 120, rating + 120
    assert Levels().quick_match_bot("carrom", rating, near, rated=False) == (level, rating)
    assert Levels().quick_match_bot("thulla", rating, near, rated=False)[0] == "hard"


@pytest.mark.parametrize("game", ["thulla", "euchre", "tarot", "carrom"])
def test_a_quick_match_bot_shows_a_rating_within_150_of_its_rung(game):
    plays_at = {level: rung for rung, level in bots_of(game)["rated"].rungs.items()}
    for rating in range(0, 2500, 10):
        level, shown = Levels().quick_match_bot(game, rating, (rating, rating + 240), rated=False)
        assert abs(shown - plays_at[level]) <= 150
        if game != "thulla" and 700 <= rating <= 1500:
            assert rating <= shown <= rating + 240


def test_a_quick_match_frees_the_seat_of_someone_who_never_connects():
    room = Room(wait=60)
    room.join("ghost")
    room.wait(HOLD)
    assert room.stored.seats[1] is None


def test_a_quick_match_has_no_host():
    assert Room(wait=10).refusal(0, says.AddBot(bot="easy")) == "forbidden"

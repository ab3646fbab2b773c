"""`verify --bots`, on tables that the real machine and the real worker's handler played."""

import json
import time
from importlib import metadata

import msgspec
import pytest

from emptyseat.analysis import bot_check
from emptyseat.api import seat as says
from emptyseat.api.bots import seat_entropy
from emptyseat.api.tables import NewTable, Player, TableSettings
from emptyseat.bots import Ask, Bot, Decision, find_bot
from emptyseat.bots.version import version_of
from emptyseat.bus.requests import Close, Create, ReadRecord
from emptyseat.coordinator.table import messages
from emptyseat.coordinator.table.levels import Levels
from emptyseat.runtime.ops import Registry
from emptyseat.worker.handler import RequestHandler
from emptyseat.worker.metrics import LevelMetrics, WorkerMetrics
from emptyseat.worker.pacing import SearchQueue
from tests.coordinator.room import Room
from tests.support import ROOT, run

METRICS = LevelMetrics(WorkerMetrics(Registry()), "any", "any")


def table(game, *bots, host=None, wait=None, outside=()):
    order = NewTable(
        game=game,
        seats=len(bots) + bool(host),
        bots=list(bots),
        host=host,
        settings=TableSettings(pace_ms=0),
    )
    levels = Levels(frozenset(outside), {("all", "expert"): 1})
    room = Room(create=Create(order, wait), policy={"levels": levels})
    if host:
        room.say(0, says.Ready())
    return room


def honestly(turn):
    bot, _ = find_bot(turn.level.game, turn.level.name)
    handler = RequestHandler(bot, METRICS, SearchQueue(1))
    return json.loads(handler.answer(msgspec.json.encode(turn.request)))


def play(room, until, worker=honestly):
    """People let their time run out. A worker that gives None isn't there."""
    while len(room.stored.moves) < until and not room.stored.over:
        if room.bot_moving:
            turn = room.reported(messages.AskBot)[-1].turn
            answer = worker(turn)
            room.send(messages.BotAnswered(turn, answer and json.dumps(answer).encode()))
        else:
            room.wait(room.wake_at - room.now)
    return room


def exported(room, *, bots=True):
    room.ask(Close())
    return json.loads(msgspec.json.encode(room.ask(ReadRecord(bots))))


def verify(record, *flags):
    result = run("verify", "-", "--bots", "--json", *flags, stdin=record)
    report = json.loads(result.stdout)
    assert result.exit_code == (0 if report["fair"] else 1)
    return report


def counts(report):
    return report["fair"], report["bot_moves_checked"], report["bot_moves_unchecked"]


def asked(room):
    return len(
        {ask.turn.number for ask in room.reported(messages.AskBot)} - {len(room.stored.moves)}
    )


def test_a_bot_that_was_handed_the_hidden_cards_is_caught():
    room = table("thulla", "hard", "hard", "hard", "hard")
    hard, _ = find_bot("thulla", "hard")

    def peeking_in_seat_2(turn):
        answer, request = honestly(turn), json.loads(msgspec.json.encode(turn.request))
        if room.mover == 2:
            hands = tuple(room.game.view(seat).hand for seat in range(4))
            view = msgspec.structs.replace(room.game.view(2), known=hands)
            ask = Ask(entropy=request["entropy"], turn=request["turn"])
            answer["move"] = hard.choose(view, ask).move
        return answer

    record = exported(play(room, 500, peeking_in_seat_2))
    report = verify(record)
    assert counts(report) == (False, asked(room), {})
    assert all("from the view of seat 2, hard plays" in each for each in report["mismatches"])
    assert run("verify", "-", stdin=record).exit_code == 0, "the deal and the play were fair"


def test_rules_of_thumb_add_nothing_to_the_table_after_their_first_move():
    room = play(table("euchre", "hard", "hard", "easy", "hard"), 4)
    early = msgspec.json.encode(room.stored.bot_log)
    assert msgspec.json.encode(play(room, 100).stored.bot_log) == early
    assert len(early) < 180
    assert counts(verify(exported(room))) == (True, asked(room), {})


def test_a_stand_in_is_checked_and_its_fallback_is_not():
    room = play(table("tarot", "medium", "expert", host=Player(id="p0")), 20)
    room.change_owner()
    play(room, 40)
    answered = asked(room)
    play(room, 50, lambda turn: None)
    record = exported(room)
    assert counts(verify(record)) == (True, answered, {"fallback": asked(room) - answered})
    assert room.stored.seat(0).forced_moves > 10
    assert "hard, standing in" in run("verify", "-", "--bots", stdin=record).stdout


@pytest.mark.parametrize("game", ["thulla", "euchre", "tarot", "carrom"])
def test_a_fallback_must_be_the_default_move(game):
    room = play(table(game, *["medium"] * 4), 4)
    play(room, 10, lambda turn: None)
    record = exported(play(room, 30))
    report = verify(record)
    assert (report["fair"], list(report["bot_moves_unchecked"])) == (True, ["fallback"])
    report = verify(record | {"forced": list(range(4, len(record["moves"])))})
    assert not report["fair"]
    assert all("a fallback, but the default move is" in each for each in report["mismatches"])


def test_a_fallback_from_before_this_version_played_may_be_another_move():
    record = exported(play(table("carrom", "easy", "easy"), 3)) | {"forced": [0]}
    record["bots"]["stints"]["easy"][0]["turn"] = 1
    assert counts(verify(record)) == (True, 2, {"other_version": 1})


def test_bots_whose_seats_are_given_to_people_are_not_passed_over():
    record = exported(play(table("euchre", *["hard"] * 4), 4))
    record["bots"]["seats"] = [None] * 4
    [mismatch] = verify(record)["mismatches"]
    assert mismatch.endswith("`bots` has it both as a person's move and as a bot's")


def test_form_and_a_human_hand_are_repeated_from_the_turn_when_they_were_first_given():
    room = table("carrom", "hard:vikram", host=Player(id="p0"), wait=5)
    play(room, 6)
    room.stored.form = 0.5  # As when it is read only with a later shuffle.
    room.written = msgspec.json.encode(room.stored)
    record = exported(play(room, 12))
    assert counts(verify(record)) == (True, 12, {})
    for key in ("form", "humanlike"):
        without = json.loads(json.dumps(record))
        del without["bots"]["stints"]["hard"][1][key]
        assert not verify(without)["fair"]


def test_moves_from_workers_of_other_releases_are_unchecked_among_our_own():
    def in_a_rolling_upgrade(turn):
        answer = honestly(turn)
        if turn.number % 3 == 1:
            del answer["bot_version"], answer["bot_release"]
        older = {"bot_version": "0ld", "bot_release": "emptyseat 0.0.9", "move": "strike 0 9 99"}
        return answer | older if turn.number % 3 == 2 else answer

    record = exported(play(table("carrom", "easy", "easy"), 9, in_a_rolling_upgrade))
    report = verify(record)
    assert counts(report) == (True, 3, {"other_version": 6})
    assert report["check_with"] == ["emptyseat 0.0.9"]
    words = run("verify", "-", "--bots", stdin=record).stdout
    assert "To check those of emptyseat 0.0.9, install that" in words
    assert "Some name no release" in words


def test_a_record_names_the_release_of_each_level():
    stints = exported(play(table("thulla", "easy", "hard"), 8))["bots"]["stints"]
    releases = [stint["release"] for level in ("easy", "hard") for stint in stints[level]]
    assert releases == [f"emptyseat {metadata.version('emptyseat')}"] * 2


def test_another_versions_moves_count_only_if_every_one_comes_out_the_same():
    def of_another_version(turn):
        return honestly(turn) | {"bot_version": "0ld", "bot_release": "\x1b[2J"}

    def with_one_other_move(turn):
        answer, legal = of_another_version(turn), json.loads(bytes(turn.request.view))["legal"]
        return answer | {"move": min(set(legal) - {answer["move"]})}

    room = play(table("euchre", *["expert"] * 4), 8, of_another_version)
    assert counts(verify(exported(room))) == (True, asked(room), {})

    room = play(table("euchre", *["expert"] * 4), 8, of_another_version)
    answered = asked(room)
    while asked(room) == answered:
        play(room, len(room.stored.moves) + 1, with_one_other_move)
    record = exported(play(room, 20, of_another_version))
    assert counts(verify(record)) == (False, 0, {"other_version": asked(room)})
    assert "\x1b" not in run("verify", "-", "--bots", stdin=record).stdout


def test_another_version_may_have_had_characters_that_this_one_lacks():
    record = exported(play(table("carrom", "easy", "easy"), 2))
    record["bots"]["seats"] = ["easy:asha"] * 2
    record["bots"]["stints"]["easy"][0]["version"] = "0ld"
    assert counts(verify(record)) == (False, 0, {"other_version": 2})


@pytest.mark.parametrize("level", ["mine", "rated"])
def test_an_outside_bot_cannot_pass_for_ours_and_alone_it_shows_nothing(level):
    def claiming_to_be_ours(turn):
        move = msgspec.json.decode(turn.request.view)["legal"][0]
        return {"version": 1, "move": move, "bot_version": "0123abcd", "work_done": "1a"}

    room = table("thulla", level, level, outside=[("thulla", level)])
    record = exported(play(room, 10, claiming_to_be_ours))
    assert counts(verify(record)) == (False, 0, {"outside_bot": asked(room)})
    assert "work" not in record["bots"]


def test_a_table_at_which_no_bot_chose_is_fair():
    assert counts(verify(exported(Room.playing("euchre")))) == (True, 0, {})


def test_a_record_has_bots_only_on_request_and_cannot_be_checked_without():
    room = play(table("thulla", "easy", host=Player(id="p0")), 5)
    record = exported(room, bots=False)
    assert "bots" not in record
    assert room.updates[0][-1].record.bots is None
    assert verify(record)["mismatches"] == ["the record has no `bots`: export it with --bots"]


@pytest.fixture(scope="module")
def searched():
    return json.dumps(exported(play(table("euchre", *["expert"] * 4), 12)))


def test_a_record_that_asks_for_endless_work_is_given_up_on(searched):
    record = json.loads(searched)
    record["bots"]["work"] = dict.fromkeys(record["bots"]["work"], "10000:999999999z")
    began = time.process_time()
    report = verify(record, "--cpu-seconds", 0.05)
    assert time.process_time() - began < 2
    assert counts(report) == (False, 0, {"out_of_time": len(record["bots"]["work"])})


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"seats": ["expert"]}, "bots.seats: 1 items for 4 seats"),
        ({"seats": ["expert:\x1b[2J"] * 4}, r"unknown euchre character '\x1b[2J'"),
        ({"seats": ["expert:1200"] * 4}, "bots.seats[0]: unknown euchre character '1200'"),
        ({"entropy": "12"}, "bots.entropy"),
        ({"work": {"0": "much"}}, "bots.work[0]: 'much' is not the work of a move"),
        ({"work": {"first": "1a"}}, "bots.work"),
        ({"stints": {"expert": [{"turn": 5}, {}]}}, "not in the order of play"),
        ({"stints": {"expert": [{"form": 2}]}}, "form"),
        ({"stand_ins": "hard"}, "stand_ins"),
    ],
)
def test_a_malformed_part_is_refused_by_name(searched, changes, problem):
    record = json.loads(searched)
    record["bots"] |= changes
    result = run("verify", "-", "--bots", stdin=record)
    assert (result.exit_code, problem in result.stderr) == (2, True), result.stderr


def test_the_bots_are_checked_up_to_an_illegal_move(searched):
    record = json.loads(searched)
    report = verify(record | {"moves": [record["moves"][0], "AS"]})
    assert counts(report) == (False, 1, {})


@pytest.mark.parametrize(
    ("budget_ms", "move", "expected"),
    [
        (0, lambda played: f" {played.lower()}", (True, 1, {})),
        (0, lambda played: "order alone", (False, 1, {})),
        (10, lambda played: "order alone", (False, 0, {"own_clock": 1})),
    ],
)
def test_a_plug_in_may_spell_loosely_or_keep_its_own_time(monkeypatch, budget_ms, move, expected):
    record = exported(play(table("euchre", *["easy"] * 4), 1))
    decision = Decision(move(record["moves"][0]), "")
    bot = Bot("euchre", "easy", lambda view, ask: decision, budget_ms)
    monkeypatch.setattr(bot_check, "bots_of", lambda game: {"easy": bot})
    record["bots"]["stints"]["easy"][0]["version"] = version_of(bot)
    monkeypatch.setattr(bot_check, "is_plugged_in", lambda bot: True)
    assert counts(verify(record)) == expected


def test_the_first_records_with_bots_are_still_read_and_get_the_same_entropy():
    report = verify(json.loads((ROOT / "tests/formats/record-with-bots-v1.json").read_text()))
    assert report["bot_moves_unchecked"].keys() == {"fallback", "other_version", "not_installed"}
    assert seat_entropy(0x0123456789ABCDEF, 2, 3) == 1538058703741899

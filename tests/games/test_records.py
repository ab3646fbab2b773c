"""Records, through `replay` and `suggest`."""

import json

import pytest

from emptyseat.builtin.thulla.cards import PACK
from tests.support import ROOT, run, run_json

HANDS = [["AS", "4H"], ["2S", "9D"], ["KS", "3H"]]
RECORD = {"game": "thulla", "deals": [{"hands": HANDS}], "moves": ["AS", "2S", "KS"]}
TEXT = json.dumps(RECORD, indent=2)
SEED = "00" * 32


def dealt(*hands, **deal):
    return {"game": "thulla", "deals": [{"hands": hands, **deal}]}


def test_a_version_1_record_replays_to_its_end():
    answer = run_json("replay", ROOT / "tests/formats/record-v1.json")
    assert (answer["finished"], answer["to_move"], answer["scores"]) == (True, None, [-1, 0, 0, 0])


def test_replay_reports_the_last_position_and_a_view_only_when_asked():
    assert run_json("replay", "-", stdin=RECORD) == {
        "finished": False,
        "to_move": 0,
        "legal": ["4H", "call"],
        "scores": [0, 0, 0],
        "hands": [["4H"], ["9D"], ["3H"]],
    }
    view = run_json("replay", "-", "--seat", 1, stdin=RECORD)["view"]
    assert (view["hand"], view["legal"], len(view["waste"])) == (["9D"], [], 49)


def test_replay_tells_a_person_who_is_to_move():
    assert "seat 0 is to move: 4H, call" in run("replay", "-", stdin=RECORD).stdout


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("AS", " a♠ ").replace("4H", "4h").encode(),
        TEXT.replace("thulla", " Thulla").encode(),
        json.dumps(RECORD | {"version": 2.0, "seats": 3.0}).encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "crlf", "loose cards", "loose game", "whole floats"],
)
def test_how_a_record_was_typed_and_saved_makes_no_difference(data):
    assert run_json("replay", "-", stdin=data) == run_json("replay", "-", stdin=RECORD)


def test_with_deals_a_draw_takes_the_lowest_card():
    record = dealt(["AS"], ["2S", "2C"]) | {"options": {"empty_lead": "draw"}}
    assert run_json("replay", "-", stdin=record | {"moves": ["AS", "2S"]})["legal"] == ["3C"]


def test_a_replay_stops_where_the_deals_do():
    answer = run_json("replay", "-", stdin={"game": "thulla", "deals": []})
    assert (answer["finished"], answer["to_move"]) == (False, None)


BAD_RECORDS = {
    "deals[0].hands[1][0]: AS is already at hands[0][0]": dealt(["AS"], ["as"]),
    "deals[0].hands[1][0]: '1S' is not a card": dealt(["AS"], ["1S"]),
    "deals[0].hands[0]: 27 cards, but a whole pack": dealt(PACK.names[:27], PACK.names[27:]),
    "deals[0].hands[1]: every seat needs": dealt(["AS"], []),
    "nobody holds AS": dealt(["KS"], ["2S"]),
    "deals[0].rest": dealt(["AS"], ["2S"], rest=["3S"]),
    "unknown field `kitty`": dealt(["AS"], ["2S"], kitty=[]),
    "can't be played with 1 seats": dealt(["AS"]),
    "3 hands for 4 seats": RECORD | {"seats": 4},
    "unknown key 'move'": RECORD | {"move": []},
    "unknown key '\\x1b[2J'": RECORD | {"\x1b[2J": 1},
    "unknown thulla option 'trumps'": RECORD | {"options": {"trumps": True}},
    "`options.empty_lead`; available: away, draw": RECORD | {"options": {"empty_lead": "stay"}},
    "unknown game 'snap'": RECORD | {"game": "snap"},
    "unknown record version '3'": RECORD | {"version": 3, "new_key": 1},
    "moves[1] ('9D'): must follow suit": RECORD | {"moves": ["AS", "9D"]},
    "moves[0] ('pass')": RECORD | {"moves": ["pass"]},
    "at `moves[0]`": RECORD | {"moves": [7]},
    "forced[0]: 3 is out of range": RECORD | {"forced": [3]},
    "has no position": RECORD | {"position": {}},
    "not both": RECORD | {"seed": SEED},
    "need a `seed`": RECORD | {"commitment": SEED},
    "has no cards": {"game": "thulla"},
    "seed must be 32 bytes": {"game": "thulla", "seed": "00"},
    "1 salts for 4 seats": {"game": "thulla", "seed": SEED, "seat_salts": [""]},
    "missing required field `game`": "{}",
    "the key 'game' appears twice": '{"game": "thulla", "game": "thulla"}',
    "line 2, column 1": '{"game": "thulla",\n',
    "no comments, code fences": f"```json\n{TEXT}\n```",
    "one JSON object": "[]",
    "is empty": " \n",
    "is not UTF-8": b'{"game": "\xff"}',
    "can't be read": '{"seats": ' + "9" * 5000 + "}",
    "an escape that can't be read": '{"game": "\\ud800"}',
    "over the limit of 1 MiB": TEXT + " " * 2**20,
    "nested deeper than the limit": "[" * 100_000,
}


@pytest.mark.parametrize("command", ["replay", "suggest", "verify"])
@pytest.mark.parametrize("complaint", BAD_RECORDS)
def test_a_bad_record_is_refused_with_its_cause_and_place(command, complaint):
    result = run(command, "-", stdin=BAD_RECORDS[complaint])
    # To `verify`, an illegal move is a failed check.
    assert result.exit_code == (1 if command == "verify" and complaint[:6] == "moves[" else 2)
    assert complaint in result.output


def test_a_missing_file_is_named(tmp_path):
    result = run("replay", tmp_path / "gone.json")
    assert result.exit_code == 2
    assert "gone.json: No such file" in result.stderr


def test_suggest_gives_a_move_its_reason_and_the_candidates():
    record = dealt(["AS", "9H"], ["2S", "3H", "KH", "2C"]) | {"moves": ["AS", "2S", "9H"]}
    answer = run_json("suggest", "-", "--bot", "hard", stdin=record)
    assert answer["reason"] == "take_the_least_risk"
    assert answer["candidates"][0]["move"] == answer["move"]
    assert {candidate["move"] for candidate in answer["candidates"]} == {"3H", "KH"}


def test_suggests_seed_is_all_the_chance_that_a_bot_has():
    record = dealt(["AS", "2H", "3H", "4H"], ["2S", "5H"]) | {"moves": ["AS", "2S"]}

    def moves():
        flags = ["--bot", "easy", "--seed"]
        return [run_json("suggest", "-", *flags, seed, stdin=record)["move"] for seed in range(12)]

    assert moves() == moves()
    assert set(moves()) == {"2H", "3H", "4H"}


@pytest.mark.parametrize(
    ("flags", "record", "complaint"),
    [
        (["--bot", "genius"], RECORD, "available: easy, medium, hard, expert"),
        (["--budget-ms", "nan"], RECORD, "--budget-ms"),
        ([], dealt(["AS"], ["2S"]) | {"moves": ["AS", "2S"]}, "the match is over"),
    ],
)
def test_suggest_refuses_what_it_cant_answer(flags, record, complaint):
    result = run("suggest", "-", *flags, stdin=record)
    assert result.exit_code == 2
    assert complaint in result.stderr

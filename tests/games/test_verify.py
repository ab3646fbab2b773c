import json
import re
import subprocess
import sys

import pytest

from emptyseat import dealing
from emptyseat.games import find_game, read_record
from emptyseat.games.verify import mismatches
from tests.support import ROOT, run, run_json

SAMPLE = ROOT / "tests/formats/record-v1.json"
RECORD = json.loads(SAMPLE.read_text())
OTHER_SEED = "11" * 32
OTHER_COMMITMENT = dealing.commitment(bytes.fromhex(OTHER_SEED)).hex()


def changed(**changes):
    return {key: value for key, value in (RECORD | changes).items() if value is not None}


def test_a_version_1_record_is_fair_by_all_that_its_players_saw():
    flags = ["--commitment", RECORD["commitment"].upper(), "--seat-salt", "0=6c75636b79"]
    assert run_json("verify", SAMPLE, *flags, "--seat-salt", "1=")["fair"]


def test_the_commitment_may_come_from_the_player_alone():
    flags = ["--commitment", RECORD["commitment"]]
    assert run_json("verify", "-", *flags, stdin=changed(commitment=None))["fair"]


def test_a_table_that_closed_early_is_fair_as_far_as_it_went():
    result = run("verify", "-", stdin=changed(moves=RECORD["moves"][:9], closed="abandoned"))
    assert result.exit_code == 0
    assert "closed early: 'abandoned'" in result.stdout


def test_a_typed_record_of_the_first_few_moves_is_fair_as_far_as_it_goes():
    result = run("verify", "-", stdin=changed(moves=RECORD["moves"][:3], forced=[]))
    assert result.exit_code == 0
    assert "stop before the match ends" in result.stdout


def test_whoever_saw_the_table_end_notices_that_moves_were_cut():
    record = read_record(json.dumps(changed(moves=RECORD["moves"][:-1])).encode())
    [mismatch] = mismatches(record)
    assert "stop before the match ends" in mismatch


@pytest.mark.parametrize(
    ("record", "flags", "mismatch"),
    [
        (changed(seed=OTHER_SEED), [], "the record's commitment"),
        (RECORD, ["--commitment", OTHER_COMMITMENT], "commitment that you saw"),
        (
            changed(seed=OTHER_SEED, commitment=OTHER_COMMITMENT, moves=[], forced=[], closed="x"),
            ["--commitment", RECORD["commitment"]],
            "commitment that you saw",
        ),
        (changed(commitment=None), [], "no commitment"),
        (RECORD, ["--seat-salt", "0=00"], "salt that seat 0 gave"),
        (RECORD, ["--seat-salt", "1=00"], "salt that seat 1 gave"),
        (changed(seat_salts=None), [], "moves["),
        (changed(moves=["AS", "AS", *RECORD["moves"][2:]]), [], "moves[1] ('AS')"),
        (changed(moves=[*RECORD["moves"], "2C"]), [], "the match is over"),
        (
            {
                "game": "carrom",
                "seed": OTHER_SEED,
                "commitment": OTHER_COMMITMENT,
                "position": {"white": [[30, 30]], "black": [[0, 0]]},
            },
            [],
            "not from what the seed dealt",
        ),
        (
            {"game": "thulla", "deals": [{"hands": [["AS"], ["2S"]]}], "moves": ["AS", "2S"]},
            [],
            "no seed",
        ),
    ],
)
def test_any_mismatch_is_named_and_fails(record, flags, mismatch):
    result = run("verify", "-", "--json", *flags, stdin=record)
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["fair"]) == (1, False)
    assert mismatch in " ".join(answer["mismatches"])


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--commitment", "abcd"], "--commitment must be 32 bytes"),
        (["--seat-salt", "00ff"], "is not SEAT=HEX"),
        (["--seat-salt", "4=00"], "seats are 0 to 3"),
        (["--seat-salt", "-1=00"], "seats are 0 to 3"),
        (["--seat-salt", "0=lucky"], "not hex"),
        (["--seat-salt", "0=00", "--seat-salt", "0=01"], "seat 0 twice"),
    ],
)
def test_a_bad_flag_is_bad_input_not_a_verdict(flags, complaint):
    result = run("verify", SAMPLE, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


def run_the_manuals_checker(record):
    [source] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/dealing.md").read_text())
    command = [sys.executable, "-I", "-S", "-c", source]
    return subprocess.run(command, input=json.dumps(record), capture_output=True, text=True)


def test_the_manuals_checker_deals_the_same_hands():
    hands = run_json("replay", "-", stdin=changed(moves=[], forced=[]))["hands"]
    lines = run_the_manuals_checker(RECORD).stdout.splitlines()
    assert [line.split()[2:] for line in lines] == hands


def test_the_manuals_checker_refuses_a_changed_seed():
    assert "commitment" in run_the_manuals_checker(changed(seed=OTHER_SEED)).stderr


SECOND = json.loads((ROOT / "tests/formats/record-v2.json").read_text())


@pytest.mark.parametrize("command", ["replay", "verify"])
@pytest.mark.parametrize(
    "change",
    [
        {},
        {"moves": SECOND["moves"][:9]},
        {"moves": SECOND["moves"][:0]},
        {"moves": [], "turns": 0, "scores": [0] * 4, "shuffles": [], "closed": "dealer_refused"},
    ],
    ids=["whole", "cut short", "cut to the deal", "closed before the deal"],
)
def test_a_version_2_record_agrees_with_the_rules_as_far_as_it_goes(command, change):
    assert run(command, "-", stdin=SECOND | change | {"forced": []}).exit_code == 0


@pytest.mark.parametrize(
    ("change", "objection"),
    [
        ({"rules_version": 2}, "played by version 2 of thulla's rules, and version 1 is installed"),
        ({"scores": [0, -1, 0, 0]}, "has [0, -1, 0, 0], but its moves give [-1, 0, 0, 0]"),
        ({"scores": [0, -1, 0, 0], "turns": 999}, "scores: the record has"),
        ({"moves": SECOND["moves"][:9], "turns": 9}, "but its moves give [0, 0, 0, 0]"),
        ({"shuffles": []}, "shuffles[0]: the record has none, but its moves give 52 items at turn"),
        ({"shuffles": [[0, 52], *SECOND["shuffles"]]}, "shuffles[1]: the record has 52 items"),
    ],
)
def test_replay_and_verify_object_to_a_record_that_the_rules_dont_bear_out(change, objection):
    replayed, verified = (run(each, "-", stdin=SECOND | change) for each in ("replay", "verify"))
    assert (replayed.exit_code, verified.exit_code) == (2, 1)
    assert objection in " ".join(replayed.stderr.split())
    assert objection in verified.stdout


def test_a_version_1_record_was_played_by_the_first_rules(monkeypatch):
    monkeypatch.setattr(type(find_game("thulla")), "rules_version", 2)
    assert "played by version 1" in run("verify", SAMPLE).stdout
    assert run_json("verify", "-", stdin=changed(version=None))["fair"]

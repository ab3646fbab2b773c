"""Paths for clients, SVG for browsers, and text for terminals."""

import json
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from emptyseat.builtin.carrom import GAME
from tests.builtin.carrom.staging import after, table
from tests.support import run, run_json

RECORD = {"game": "carrom", "moves": ["strike 2 -20 380", "strike -21 250 250"]}


def picture(tmp_path, *args, record=RECORD):
    answer = run_json(*args, "-", "--svg", tmp_path / "out.svg", stdin=record)
    return answer, ElementTree.parse(tmp_path / "out.svg").getroot()


def test_a_client_can_follow_a_path_to_the_settled_board_with_no_physics():
    state = table(white=[(0, 0), (3.2, 0)], black=[(1, 4), (-9, 20)], queen=(20, 20))
    state.play("strike 1 -10 350")
    detail = state.events()[0].detail
    ends = []
    for number, disc in enumerate(detail["discs"][:-1]):
        steps = [step for step in detail["path"] if step["disc"] == number]
        for a, b in pairwise(steps):
            dt = b["t"] - a["t"]
            assert a["x"] + a["vx"] * dt + a["ax"] * dt * dt / 2 == pytest.approx(b["x"], abs=0.01)
            assert a["y"] + a["vy"] * dt + a["ay"] * dt * dt / 2 == pytest.approx(b["y"], abs=0.01)
        last = [disc, *steps][-1]
        if last.get("kind") != "pocket":
            ends.append(pytest.approx((last["x"], last["y"]), abs=0.001))
    assert len(detail["path"]) > 10
    assert list(state.board.discs()) == ends


def test_a_ruling_is_told_in_words():
    assert [event.text for event in after("queen white striker").events()[1:]] == [
        "Seat 0 pockets 1 white and the queen.",
        "Foul: seat 0 pockets the striker.",
        "The queen returns to the board.",
        "Back on the board: 2 whites.",
    ]


@pytest.mark.parametrize(("mode", "scenes"), [("classic", 2), ("tal-gach", 3)])
def test_replay_plays_each_stroke_in_turn_and_ends_on_the_last_position(tmp_path, mode, scenes):
    answer, svg = picture(tmp_path, "replay", record=RECORD | {"options": {"mode": mode}})
    *strokes, last = svg.findall("{*}g")
    times = [stroke.find("{*}set").attrib for stroke in strokes]
    assert len(strokes) == scenes
    assert all(stroke.findall(".//{*}animateTransform") for stroke in strokes)
    assert all(a["end"] == b["begin"] for a, b in pairwise(times))
    assert len(last.findall(".//*[@class='black']")) == len(answer["position"]["black"])


def test_suggest_draws_every_candidate_and_the_choice(tmp_path):
    answer, svg = picture(tmp_path, "suggest", "--bot", "easy")
    assert len(svg.findall(".//*[@class='candidate']")) >= len(answer["candidates"]) > 5
    assert len(svg.findall(".//*[@class='striker-path']")) == 1
    assert answer["move"] in "".join(svg.itertext())


def test_a_picture_that_cannot_be_made_or_saved_is_refused_and_the_record_is_kept(tmp_path):
    carrom, cards = tmp_path / "carrom.json", tmp_path / "cards.json"
    carrom.write_text(json.dumps(RECORD))
    cards.write_text(json.dumps({"game": "thulla", "seed": "00" * 32}))
    for record, out, reason in (
        (cards, tmp_path / "out.svg", "thulla has no pictures"),
        (carrom, tmp_path / "nowhere/out.svg", "No such file or directory"),
        (carrom, carrom, "would overwrite the record"),
    ):
        result = run("replay", record, "--svg", out)
        assert (result.exit_code, reason in result.output) == (2, True)
    assert json.loads(carrom.read_text()) == RECORD


def test_the_sketch_is_from_the_seats_own_side_and_lists_its_coins():
    state = table(white=[(-20, -10)], black=[(10, 20)], dues=[0, 1])
    lines = GAME.sketch(state.view(1))
    assert "-20 |    .     .     B     .     .     .     .    |" in lines
    assert " 10 |    .     .     .     .     .     W     .    |" in lines
    assert lines[1].endswith("B -10.0  -20.0   -62.3°")
    assert lines[-3:] == [
        "You play black. Your side has 0 points, and theirs 0.",
        "Your side owes 1 due.",
        "Their side has covered the queen.",
    ]
    assert max(map(len, lines)) <= 80

"""The dial between levels, and each game's ladder."""

import socket
from collections import Counter
from dataclasses import replace

import pytest

from emptyseat.bots import Ask, Bot, Decision, bots_of, find_bot
from emptyseat.bots.rated import rated_bot
from emptyseat.bots.registry import usual_name
from emptyseat.errors import BadInput, Unavailable
from emptyseat.games import find_game
from emptyseat.testing.situations import situations
from tests.builtin.euchre.tables import holding
from tests.builtin.tarot.tables import tarot
from tests.strength import assert_more_often
from tests.support import run, run_json

TURNS = 1000
RUNGS = {800: "low", 1000: "mid", 1600: "highest"}


def level(name):
    def choose(view, ask):
        return Decision(name, f"{ask.character} in form {ask.form}")

    return Bot("toy", name, choose, budget_ms=len(name), characters=("rani",))


TOY = rated_bot(
    map(level, ("low", "mid", "highest")),
    RUNGS,
    needs_care=lambda view: view == "tense",
)


def moves(character, bot=TOY, view="calm", turns=TURNS, **more):
    """With one entropy, as a seat has through a hand."""
    asks = (Ask(entropy=7, turn=turn, character=character, **more) for turn in range(turns))
    return [bot.choose(view, ask).move for ask in asks]


@pytest.mark.parametrize(
    ("rating", "shares"),
    [
        ("800", {"low": 1}),
        ("850", {"low": 0.75, "mid": 0.25}),
        ("1000", {"mid": 1}),
        ("1540", {"mid": 0.1, "highest": 0.9}),
        ("1600", {"highest": 1}),
    ],
)
def test_between_two_rungs_it_plays_each_level_in_proportion(rating, shares):
    played = {move: count / TURNS for move, count in Counter(moves(rating)).items()}
    assert played == pytest.approx(shares, abs=0.04)


def test_a_higher_rating_lapses_only_where_a_lower_one_does():
    assert ("highest", "mid") not in zip(moves("1300"), moves("1310"), strict=True)


@pytest.mark.parametrize(
    ("rating", "form", "plays_at"),
    [("1200", 1, "1300"), ("1200", -0.25, "1175"), ("1550", 1, "1600"), ("800", -1, "800")],
)
def test_form_moves_the_rating_by_up_to_100_within_the_scale(rating, form, plays_at):
    assert moves(rating, form=form) == moves(plays_at)


def test_a_level_gets_the_character_and_does_not_count_form_again():
    assert TOY.choose("calm", Ask(character="900:rani", form=1)).reason == "rani in form 0.0"
    assert TOY.budget_ms == level("highest").budget_ms


def test_the_rung_below_plays_for_a_level_that_cannot():
    def without_its_weights(view, ask):
        raise Unavailable

    levels = [level("low"), level("mid"), Bot("toy", "highest", without_its_weights)]
    assert set(moves("1600", rated_bot(levels, RUNGS), turns=5)) == {"mid"}


def test_preparing_loads_each_levels_files_and_bears_one_that_is_lost():
    def lost():
        raise Unavailable

    loaded = []
    levels = [
        level("low"),
        replace(level("mid"), prepare=lost),
        replace(level("highest"), prepare=lambda: loaded.append("highest")),
    ]
    rated_bot(levels, RUNGS).prepare()
    assert loaded == ["highest"]


def test_with_no_rating_it_plays_at_1200():
    assert moves(None) == moves("rani") == moves("1200")


def test_only_a_beginner_lapses_where_care_is_needed():
    assert set(moves("800", view="tense")) == {"low"}
    assert set(moves("1001", view="tense")) == {"highest"}


@pytest.mark.parametrize(
    "rating", ["799", "1601", "-900", "0900", "1200.0", "1e3", "", "high", "१२००", "9" * 5000]
)
def test_a_rating_that_is_not_on_the_scale_is_refused(rating):
    with pytest.raises(BadInput, match="must be a whole number from 800 to 1600"):
        find_bot("euchre", f"rated:{rating}")


def test_a_character_after_the_rating_is_checked():
    assert find_bot("carrom", "rated:900:zara")[1] == "900:zara"
    with pytest.raises(BadInput, match="unknown euchre character 'zara'"):
        find_bot("euchre", "rated:900:zara")


def test_players_see_the_rating_or_the_character():
    names = map(usual_name, ["rated:950", "rated:950:zara", "rated:zara", "rated"])
    assert list(names) == ["950-rated bot", "Zara", "Zara", "Rated bot"]


@pytest.mark.parametrize("game", ["thulla", "euchre", "tarot", "carrom"])
def test_1600_is_master(game):
    best, rated = bots_of(game)["master"], bots_of(game)["rated"]
    for each in situations(find_game(game), 3, seed=1):
        view = each.state.view(each.state.to_move)
        assert rated.choose(view, Ask(character="1600")) == best.choose(view, Ask())


@pytest.mark.parametrize(
    ("game", "view", "blunder"),
    [
        ("euchre", holding("JD 9H AS KS QS", up="10H", after="order; discard 9C; JH"), "JD"),
        ("tarot", tarot("21T EX", "1T 9T", "", "", after="garde-contre no-slam 21T").view, "1T"),
    ],
    ids=["the left bower", "the petit"],
)
def test_from_1000_up_it_never_throws_away_what_easy_does(game, view, blunder):
    rated = bots_of(game)["rated"]
    assert blunder in moves("800", rated, view, turns=10)
    for rating in range(1000, 1400, 100):
        assert blunder not in moves(str(rating), rated, view, turns=20)


def test_in_the_arena_a_higher_rating_wins_and_keeps_its_name():
    first, *_ = run_json("arena", "thulla", "rated:1300", *["rated:900"] * 3, "--rounds=80")["bots"]
    assert first["bot"] == "rated:1300"
    assert_more_often(1 - first["loss_rate"], 3 / 4, 80)


@pytest.fixture
def no_bus(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("EMPTYSEAT_NATS_URL", f"nats://127.0.0.1:{closed.getsockname()[1]}")
        yield


def test_every_command_refuses_a_rating_out_of_range(no_bus):
    for command in [
        "arena carrom easy",
        "play carrom --bot",
        "suggest - --bot",
        "load --game carrom --tables 1 --seconds 1 --level",
        "worker --game all --level",
        "check-bot --game carrom --level",
    ]:
        ended = run(*command.split(), "rated:1601", stdin={"game": "carrom"})
        assert ended.exit_code == 2, command
        assert "the rating '1601' must be a whole number from 800 to 1600" in ended.stderr

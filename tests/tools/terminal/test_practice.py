import json
import re
import sys

import pexpect
import pytest

from emptyseat.games import game_names
from tests.support import run, run_json

FOLLOW_THE_HINTS = "hint\n\n" * 2000
SHORT = {"euchre": ["--option", "points=5"], "tarot": ["--option", "hands=1"]}


@pytest.mark.parametrize("game", game_names())
def test_piped_input_plays_a_whole_game_that_verifies(game, tmp_path):
    saved = tmp_path / "game.json"
    flags = ["--bot", "easy", "--save", saved, *SHORT.get(game, [])]
    result = run("play", game, *flags, stdin=FOLLOW_THE_HINTS)
    assert (result.exit_code, "Game over." in result.stdout) == (0, True)
    assert run_json("verify", saved)["fair"]


def test_a_slip_gets_its_reason_and_another_try():
    out = run("play", "euchre", "--name", "Ann", stdin=b"\xff\x1b[2J\ncall H\n  PASS\r\n").stdout
    assert "is not a euchre move" in out
    assert "\x1b" not in out
    assert out.split("Ann passes.")[0].count("Your move>") == 3


def test_the_hand_is_sorted_and_only_legal_cards_are_marked(monkeypatch):
    monkeypatch.setattr("emptyseat.dealing.shuffle", lambda *shuffle: range(shuffle[-1]))
    out = run("play", "thulla", stdin="").stdout
    hand = out.split("Your hand:")[1].split("Your move")[0]
    assert " ".join(hand.split()) == "2C 6C 10C AC 5D 9D KD 4H 8H QH [3S][7S][JS]"


def test_carrom_takes_a_spot_an_angle_and_a_power():
    out = run("play", "carrom", "--name", "Ann", stdin="99 0 50\n-5 20 60\n").stdout
    assert "off the baseline" in out
    assert "Ann strikes from -5.0 at 20.0° with 60% power." in out


def test_a_carrom_hint_is_a_spot_an_angle_and_a_power():
    out = run("play", "carrom", stdin="hint\n").stdout
    [hint] = re.findall(r"Hint: ([-\d.]+ [-\d.]+ [\d.]+) \(", out)
    assert f"Enter plays {hint})" in out


def test_giving_up_is_recorded(tmp_path):
    out = run("play", "tarot", "--save", tmp_path / "game.json", stdin="give up\n").stdout
    assert "You gave up." in out
    assert json.loads((tmp_path / "game.json").read_text())["forfeits"] == [0]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["chess"], "unknown game 'chess'"),
        (["euchre", "--bot", "wizard"], "unknown euchre level 'wizard'"),
        (["euchre", "--seats", "3"], "3 seats"),
        (["euchre", "--option", "pionts=1"], "pionts"),
        (["euchre", "--save", "no/such/folder.json"], "no such folder"),
        (["euchre", "--code", "A", "--quick-match"], "not both"),
        (["euchre", "--connect", "ftp://nowhere"], "not a gateway's address"),
    ],
)
def test_bad_flags_are_refused_by_name(flags, cause):
    result = run("play", *flags)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_new_user_at_a_real_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    command = ["-m", "emptyseat", "play", "euchre", "--pace-ms", "0"]
    with pexpect.spawn(sys.executable, command, encoding="utf-8", timeout=60) as terminal:
        terminal.expect(r"Your hand: +\x1b\[1[;\d]*m\w+\x1b")
        for typed, answer in [
            ("help", "forfeit the match"),
            ("psas", "not a euchre move"),
            ("hint", "Hint: "),
            ("", "passes|orders up"),
        ]:
            terminal.expect("Your move")
            terminal.sendline(typed)
            terminal.expect(answer)
        terminal.expect("Your move|next round")
        terminal.sendintr()
        assert "Traceback" not in terminal.read()
    assert terminal.exitstatus == 130

"""`check-bot`, against bots that go wrong in each way."""

import json

import pytest

from emptyseat.games import find_game
from emptyseat.testing.situations import situations
from tests.extensions.commands import Ended
from tests.support import run, run_beside


async def serve(rig, subject, answer):
    bus = await rig.bus()

    async def on_request(message):
        if reply := answer(json.loads(message.data)["view"]):
            bus.respond(message, json.dumps(reply).encode())

    await bus.serve(subject, on_request, "workers")


async def check(rig, line):
    result = await run_beside("check-bot", *line.split(), "--nats-url", rig.nats.urls[0])
    return Ended(result.exit_code, result.stdout, result.stderr)


@pytest.mark.parametrize(
    ("game", "verbs"),
    [
        ("thulla", {"call", "accept", "refuse"}),
        ("euchre", {"pass", "order", "call", "discard"}),
        ("tarot", {"petite", "garde-contre", "call", "discard", "slam", "handful"}),
    ],
)
def test_the_positions_come_from_every_phase(game, verbs):
    states = [each.state for each in situations(find_game(game), 200)]
    assert len(states) == 200
    assert {move.split()[0] for state in states for move in state.legal()} > verbs
    assert {len(state.scores()) for state in states} == set(find_game(game).seat_counts)


async def test_a_sound_bot_passes_in_both_of_carrom_s_modes(rig):
    await rig.worker("carrom")
    modes, spy = set(), await rig.bus()

    async def note(message):
        modes.add(json.loads(message.data)["view"]["options"]["mode"])

    await spy.serve("bots.carrom.easy", note)
    ended = await check(rig, "--game carrom --level easy --positions 25 --deadline-ms 30000 --json")
    report = ended.json()
    assert (report["asked"], report["illegal"], report["late"]) == (25, 0, 0)
    assert modes == {"classic", "tal-gach"}


async def test_it_says_what_a_bot_got_wrong_and_where(rig):
    def careless(view):
        if view["phase"] == "discard":
            return {"version": 1, "error": {"code": "failed", "message": "no idea\x1b[2J"}}
        if view["phase"] == "bid":
            return {"move": "pass"}
        return {"version": 1, "move": min(view["hand"], key=lambda card: card in view["legal"])}

    await serve(rig, "bots.euchre.mine", careless)
    ended = await check(rig, "--game euchre --level mine --positions 60 --deadline-ms 30000")
    assert ended.status == 1
    assert "illegal (discard, after trump): failed: no idea\\x1b[2J" in ended.stdout
    assert "missing required field `version`" in ended.stdout
    assert "must follow suit" in ended.stdout
    assert '{"version":1,"view":{"seat":' in ended.stdout


async def test_a_silent_bot_is_late_and_is_soon_given_up_on(rig):
    await serve(rig, "bots.thulla.mine", lambda view: None)
    report = (await check(rig, "--game thulla --level mine --deadline-ms 20 --json")).json(status=1)
    assert (report["asked"], report["illegal"], report["late"]) == (5, 0, 5)


async def test_a_subject_that_nobody_serves_is_named(rig):
    ended = await check(rig, "--game thulla --level mien")
    assert ended.status == 2
    assert "no worker serves bots.thulla.mien" in ended.stderr


def test_a_level_can_t_be_a_wildcard():
    result = run("check-bot", "--game", "thulla", "--level", ">")
    assert (result.exit_code, "unknown thulla level '>'" in result.stderr) == (2, True)

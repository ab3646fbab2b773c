"""A level that came after the first release gives way to an outside bot of the same name."""

import json
from unittest.mock import Mock

import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bots import Bot, Decision
from emptyseat.cli.commands import worker
from emptyseat.coordinator.table.levels import Levels
from emptyseat.coordinator.table.messages import AskBot
from emptyseat.errors import BadInput
from tests.coordinator.room import HOLD, Room
from tests.coordinator.test_match_terms import asked, room_for
from tests.rig import bot_table, finished_record
from tests.support import run, run_beside

LATER = ["tarot/master", "carrom/rated", "euchre/rated", "tarot/rated", "thulla/rated"]
THEIRS = Levels(frozenset(tuple(name.split("/")) for name in LATER))
THEIR_BOT = Bot("thulla", "rated", lambda view, ask: Decision(view.legal[0], "first"), 0, ("ace",))


@pytest.mark.parametrize("name", LATER)
def test_an_outside_bot_may_take_a_later_level_s_name(name):
    assert f'"bot-{name.replace("/", "-")}"' in run("nats-config", "--outside-bot", name).stdout


@pytest.mark.parametrize("name", ["carrom/master", "euchre/easy", "tarot/expert", "thulla/hard"])
def test_the_first_release_s_levels_are_refused(name):
    result = run("nats-config", "--outside-bot", name)
    assert (result.exit_code, "is one of our own levels" in result.output) == (2, True)


@pytest.mark.parametrize(
    ("level", "served"), [("all", ["easy", "medium", "hard", "expert", "rated"]), ("master", [])]
)
def test_a_worker_leaves_the_level_alone_and_minds_no_other_name(monkeypatch, level, served):
    levels = []
    monkeypatch.setattr(worker, "run_service", lambda make, *_: levels.extend(make()))
    monkeypatch.setattr(worker, "Worker", Mock(side_effect=lambda bus, bots, threads: bots))
    monkeypatch.setenv("EMPTYSEAT_OUTSIDE_BOT", "tarot/master tarot/hard euchre/rated snap/mine")
    assert run("worker", "--game", "tarot", "--level", level).exit_code == 0
    assert [bot.level for bot in levels] == served


async def test_the_coordinator_treats_it_as_any_outside_bot(rig):
    client = await rig.everything(games=(), levels=THEIRS)
    await rig.worker(bots=[THEIR_BOT])
    table = (await client.create_table(bot_table("rated:ace", "rated"))).table
    assert not (await finished_record(client, table.id)).forced
    total = rig.readings().total
    assert total("emptyseat_bot_built_in", game="tarot") == 4
    assert total("emptyseat_bot_budget_seconds", game="euchre", level="rated") == 0.1
    with pytest.raises(Refused, match="rated_bots: euchre has no rated bots of ours"):
        await client.quick_match(asked(rated_bots=True))


async def test_the_arena_and_the_check_ask_it_and_not_ours(rig):
    await rig.worker(bots=[THEIR_BOT])
    theirs = ["--outside-bot", "thulla/rated", "--nats-url", rig.nats.urls[0], "--json"]
    arena = await run_beside("arena", "thulla", "rated:ace", "easy", "--rounds", "1", *theirs)
    assert json.loads(arena.stdout)["bots"][0]["bot"] == "rated:ace"
    check = ["check-bot", "--game", "thulla", "--level", "rated:ace", "--positions", "3"]
    checked = await run_beside(*check, "--deadline-ms", "30000", *theirs)
    assert (checked.exit_code, json.loads(checked.stdout)["asked"]) == (0, 3)


@pytest.mark.parametrize("name", ["master", "rated:1300"])
def test_it_may_not_stand_in(name):
    with pytest.raises(BadInput, match="is an outside bot, so it can't stand in"):
        Room("tarot", policy={"levels": THEIRS}, stand_in=name)


def test_it_gets_no_person_s_view_from_a_table_that_was_set_while_the_level_was_ours():
    room = Room.playing(hints=True, stand_in="rated")
    room.change_owner(levels=THEIRS)
    for seat in room.claims:
        room.connect(seat)
    assert room.refusal(room.mover, says.AskHint()) == "conflict"
    room.drop(room.mover)
    room.wait(HOLD + 5)
    assert (room.stored.forced, room.reported(AskBot)) == ([0], [])


def test_a_lobby_that_was_waiting_for_rated_bots_gets_ordinary_ones():
    room = room_for(asked(rating=2000, rated_bots=True))
    room.change_owner(levels=THEIRS)
    room.connect(0)
    room.wait(10)
    assert [seat.bot for seat in room.stored.seats[1:]] == ["expert"] * 3

"""Each example as a studio would try it."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import AsyncExitStack

import pytest

from emptyseat.client import Client, Fairness
from emptyseat.games import find_game, registry, replay
from emptyseat.tools.stack.local import Plan, Stack
from tests.extensions import plug_ins
from tests.extensions.plug_ins import GAMES
from tests.faults.deployment import revive
from tests.gateway.people import friends, my_turn, play_on, token

SHORT_OPTIONS = {"spades": {"points": 1}, "gin-rummy": {"hands": 1}}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return plug_ins.install(tmp_path_factory.mktemp("site"))


def command(line, env, typed=""):
    argv = [sys.executable, "-m", "emptyseat", *line.split()]
    return subprocess.check_output(argv, input=typed, text=True, env=os.environ | env, timeout=60)


@pytest.mark.parametrize("game", [*plug_ins.EXAMPLES, "nim"])
def test_a_whole_match_is_played_in_the_terminal_and_verifies(game, installed, tmp_path):
    saved = tmp_path / "game.json"
    flags = [f"--option {name}={value}" for name, value in SHORT_OPTIONS.get(game, {}).items()]
    line = f"play {game} --save {saved} {' '.join(flags)}" + " --seats 2" * (game == "ludo")
    assert "Game over." in command(line, installed, "hint\n\n" * 2000)
    assert json.loads(command(f"verify {saved} --json", installed))["fair"]


@pytest.mark.chaos
@pytest.mark.parametrize("game", plug_ins.EXAMPLES)
def test_a_load_test_loses_no_move(game, installed):
    line = f"load --game {game} --level easy --tables 2 --seconds 1 --people 1 --pace-ms 20 --json"
    result = json.loads(command(line, installed))
    assert result["moves"] > 0
    assert (result["lost_moves"], result["errors"]) == (0, 0)


def in_mid_game(update):
    return update.table.turn >= 2 and my_turn(update)


async def test_every_shuffle_verifies_after_a_coordinator_is_killed(
    installed, monkeypatch, request
):
    monkeypatch.setenv("PYTHONPATH", installed["PYTHONPATH"])
    monkeypatch.setattr(registry, "_plugged_in", lambda: {game.name: game for game in GAMES})
    request.addfinalizer(find_game.cache_clear)
    async with AsyncExitStack() as running:
        stack = await running.enter_async_context(Stack(Plan(games=plug_ins.EXAMPLES)))
        client = await running.enter_async_context(Client(stack.gateway_urls, stack.api_key, 60))
        seats = []
        for game in GAMES:
            count, options = min(game.seat_counts), SHORT_OPTIONS.get(game.name, {})
            order = friends(game.name, bots=count - 1, seats=count, options=options)
            seat = client.seat(token(await client.create_table(order)))
            seats.append(await running.enter_async_context(seat))
            await seats[-1].salt(b"lucky")
        await asyncio.gather(*(play_on(seat, in_mid_game) for seat in seats))
        [coordinator] = stack.all("coordinator")
        coordinator.kill()
        await revive(stack)
        await asyncio.gather(*map(play_on, seats))
        listed = {game.name: game.abilities for game in await client.games()}
    for seat in seats:
        record = seat.latest.record
        assert seat.verify() == Fairness(True, [], [], len(record.shuffles)), record.game
        assert (record.rules_version, record.scores) == (1, replay(record).state.scores())
        assert listed[record.game].declared_chance

"""The example bots on a real stack, each with its own credential and no other."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

import pytest
import pytest_asyncio

from emptyseat.bus.bot_call import calling
from emptyseat.bus.questions import NoResponders
from emptyseat.client import Client
from emptyseat.tools.stack.accounts import outside_user
from emptyseat.tools.stack.local import Plan, Stack
from tests.extensions.commands import emptyseat
from tests.extensions.test_only_the_bots import MOVES, ask
from tests.rig import bot_table, eventually, finished_record
from tests.support import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="module")
PYTHON_BOT = [sys.executable, ROOT / "examples/python-bot/bot.py"]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def stack():
    plan = Plan(
        games=["thulla"],
        outside_bots=[("thulla", "mine"), ("euchre", "mine")],
        env={"EMPTYSEAT_DEADLINE_MS": "all/all=20000"},
    )
    async with Stack(plan) as stack:
        yield stack


@pytest.fixture
def javascript_bot(tmp_path):
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node and npm are not installed")
    leave_out = shutil.ignore_patterns("node_modules")
    folder = shutil.copytree(ROOT / "examples/javascript-bot", tmp_path / "bot", ignore=leave_out)
    subprocess.run(["npm", "ci", "--prefer-offline", "--no-audit"], cwd=folder, check=True)
    return ["node", folder / "bot.js"]


@asynccontextmanager
async def serving(stack, game, command):
    request = next(request for of, _, request, _ in MOVES if of == game)
    env = os.environ | stack.bus_env(outside_user(game, "mine"))
    bot = await asyncio.create_subprocess_exec(*command, env=env)
    try:
        async with calling(stack.bus("caller")) as bus:

            async def answers():
                with suppress(NoResponders):
                    return await ask(bus, game, "mine", request)

            await eventually(answers, timeout=60)
        yield
    finally:
        bot.kill()
        await bot.wait()


async def finish_tables_and_pass_the_check(stack, game, *orders):
    async with Client(stack.gateway_urls, stack.api_key) as client:
        for order in orders:
            record = await finished_record(client, (await client.create_table(order)).table.id)
            assert (record.closed, record.forced) == (None, [])
    line = f"check-bot --game {game} --level mine --deadline-ms 30000 --json"
    assert (await emptyseat(line, stack.bus_env("caller"))).json()["asked"] == 200


async def test_the_python_bot_finishes_tables_with_no_fallback(stack):
    async with serving(stack, "thulla", PYTHON_BOT):
        tables = bot_table("mine", "hard", "mine", "easy"), bot_table("mine", "medium")
        await finish_tables_and_pass_the_check(stack, "thulla", *tables)


async def test_the_javascript_bot_finishes_tables_with_no_fallback(stack, javascript_bot):
    async with serving(stack, "euchre", javascript_bot):
        table = bot_table(*["mine"] * 4, game="euchre")
        await finish_tables_and_pass_the_check(stack, "euchre", table, table)


async def test_the_arena_plays_a_bot_over_the_bus_from_several_jobs(stack):
    line = "arena thulla mine hard easy --rounds 12 --jobs 2 --json"
    async with serving(stack, "thulla", PYTHON_BOT):
        result = (await emptyseat(line, stack.bus_env("caller"))).json()
    assert (result["rounds"], result["bots"][0]["bot"]) == (12, "mine")
    assert sum(bot["loss_rate"] for bot in result["bots"]) == pytest.approx(1)


async def test_a_misspelt_level_in_the_arena_gets_one_clear_message(stack):
    ended = await emptyseat("arena thulla hrad easy", stack.bus_env("caller"))
    assert (ended.status, ended.stderr) == (
        2,
        "Error: unknown thulla level 'hrad'; available: easy, medium, hard, expert, master, rated; "
        "and no worker serves bots.thulla.hrad\n",
    )


async def test_a_bot_s_own_credential_can_t_ask_other_bots(stack):
    env = stack.bus_env(outside_user("thulla", "mine"))
    ended = await emptyseat("check-bot --game thulla --level hard", env)
    assert (ended.status, "may not ask bots: use 'caller'" in ended.stderr) == (2, True)

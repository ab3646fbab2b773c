"""The programs in each release's docs and examples run on today's package and services."""

import configparser
import json
import re
import shlex
import shutil
import subprocess
import textwrap
import tomllib
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from compatibility.builds import ROOT, TODAY, environment, run
from compatibility.servers import PORTS, get, up, wait_for
from emptyseat.cli import main
from tests.extensions.test_only_the_bots import EXCHANGE
from tests.test_docs import command_lines

# The program around a page's fragment. Those loop for ever, so their first output ends it.
AROUND = """
import asyncio, os
from emptyseat.client import Client, NewTable, Player, TableSettings

def print(*words):
    os._exit(0)

async def load_cursor():
    return None

async def pay_and_save_cursor(results, cursor):
    if results:
        print(results)

async def main():
    gateway, key = os.environ["GATEWAY"], os.environ["API_KEY"]
    async with asyncio.timeout(60), Client(gateway, key) as client:
        order = NewTable(game="euchre", host=Player(id="u-1"), settings=TableSettings(chat=True))
        await client.close_table((await client.create_table(order)).table.id)
        token = (await client.create_table(order)).tickets[0].token
{}

asyncio.run(main())
raise SystemExit("The fragment printed nothing.")
"""
FRAGMENTS = {"results.md", "tables.md"}


def pages(source):
    return [source / "README.md", *source.glob("docs/*.md"), *source.glob("clients/*/README.md")]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    bots = ["--outside-bot", "thulla/mine", "--outside-bot", "euchre/mine"]
    with up(TODAY, tmp_path_factory.mktemp("today"), *bots) as stack:
        yield stack


@pytest.fixture
def env(stack):
    """As the docs' programs expect it."""
    reach = {"GATEWAY": stack.env["EMPTYSEAT_CONNECT"], "API_KEY": stack.env["EMPTYSEAT_API_KEY"]}
    return stack.env | reach


def login(stack, user):
    words = shlex.split(Path(stack.printed["credentials"][user]).read_text())
    return dict(word.split("=", 1) for word in words if word != "export")


def test_the_python_of_every_page_runs(source, env):
    record = (ROOT / "tests/formats/record-v1.json").read_text()  # For the checker of a deal.
    ran = set()
    for page in pages(source):
        if code := "\n".join(blocks(page, "python")):
            if page.name in FRAGMENTS:
                code = AROUND.format(textwrap.indent(code, 8 * " "))
            run(TODAY.python, "-I", "-c", code, env=env, stdin=record)
            ran.add(page.name)
    assert ran >= {"adding-a-game.md", "api.md", "dealing.md", "records.md"}


def test_every_command_line_still_has_its_command_and_flags(source):
    lines = [line for page in pages(source) for line in command_lines(page)]
    assert lines
    for name, rest in lines:
        command = main.get_command(None, name)
        assert command is not None, name
        flags = {"--help", *(flag for param in command.params for flag in param.opts)}
        assert set(re.findall(r" (--[a-z0-9-]+)", rest)) <= flags, f"{name}{rest}"


def test_the_requests_of_the_bot_protocol_are_answered(source, env):
    exchanges = EXCHANGE.findall((source / "docs/bots.md").read_text())
    moves = [each for each in exchanges if '"move"' in each[-1]]
    assert moves
    for game, level, request, documented in moves:
        url, key = f"{env['GATEWAY']}/v1/bots/{game}/{level}", f"Bearer {env['API_KEY']}"
        with urlopen(Request(url, request.encode(), {"Authorization": key})) as response:
            assert json.load(response).keys() >= json.loads(documented).keys()


@pytest.mark.parametrize("game", ["thulla", "euchre"])
def test_its_example_bots_play_matches(source, stack, game):
    if game == "thulla":
        command = [TODAY.python, "-I", source / "examples/python-bot/bot.py"]
    else:
        run("npm", "ci", "--prefer-offline", "--no-audit", cwd=source / "examples/javascript-bot")
        command = ["node", source / "examples/javascript-bot/bot.js"]
    with subprocess.Popen(command, env=environment(login(stack, f"bot-{game}-mine"))) as bot:
        try:
            assert wait_for(lambda: f"bots.{game}.mine" in str(stack.connections()))
            arena = f"arena {game} mine easy easy easy --rounds 4 --jobs 1 --json"
            result = json.loads(TODAY.emptyseat(*arena.split(), env=login(stack, "caller")))
        finally:
            bot.kill()
    assert (result["rounds"], result["bots"][0]["bot"]) == (4, "mine")


def test_its_plug_ins_are_found_and_pass_their_own_tests(source):
    projects = list(source.glob("examples/*/pyproject.toml"))
    assert projects
    for file in projects:
        plug_in, project = file.parent, tomllib.loads(file.read_text())["project"]
        # As pip would install it, but leaving the environment alone.
        installed = plug_in / "plug_in-1.dist-info"
        installed.mkdir()
        (installed / "METADATA").write_text("Name: plug-in\nVersion: 1\n")
        groups = configparser.ConfigParser()
        groups.read_dict(project["entry-points"])
        with (installed / "entry_points.txt").open("w") as points:
            groups.write(points)
        path = {"PYTHONPATH": str(plug_in)}
        assert " passed" in run(TODAY.python, "-m", "pytest", "-q", "-c", file, plug_in, env=path)
        [game] = project["entry-points"]["emptyseat.games"]
        arena = "arena", game, *["easy"] * 4, "--rounds=4", "--jobs=1", "--json"
        assert json.loads(run(TODAY.python, "-m", "emptyseat", *arena, env=path))["rounds"]


@pytest.fixture(scope="module", params=["the release's", "today's"])
def project(request, source, tmp_path_factory):
    """A folder in which one of the two TypeScript clients is installed."""
    if not (source / "clients/typescript").exists():
        pytest.skip("this release had no TypeScript client")
    folder = tmp_path_factory.mktemp("project")
    client = shutil.copytree(
        (ROOT if request.param == "today's" else source) / "clients/typescript",
        folder / "node_modules/@emptyseat/client",
        ignore=shutil.ignore_patterns("dist"),
    )
    run(ROOT / "node_modules/.bin/tsc", "--project", client)
    return folder


@pytest.mark.parametrize("page", ["README.md", "clients/typescript/README.md"])
def test_the_typescript_client_plays_a_match_and_finds_it_fair(source, project, env, page):
    [code] = blocks(source / page, "js")
    # At the usual pace of a second a move, the match would take minutes.
    code = code.replace("bots:", "settings: { pace_ms: 0 }, bots:")
    node = "node", "--experimental-websocket", "--input-type=module", "--eval", code
    assert "fair: true" in run(*node, env=env, cwd=project)


def test_the_backend_of_getting_started_seats_a_player(source, project, env):
    [code] = blocks(source / "docs/getting-started.md", "js")
    node, port = ["node", "--input-type=module", "--eval", code], PORTS.take()
    env = environment(env | {"PORT": str(port)})
    with subprocess.Popen(node, env=env, cwd=project, stdout=subprocess.PIPE) as backend:
        try:
            assert b"Open http" in backend.stdout.readline()
            assert json.loads(get(f"http://127.0.0.1:{port}/seat"))["token"]
        finally:
            backend.kill()

"""Run by `make check-csharp`. The tools are conda-forge's, and Newtonsoft.Json is the SDK's."""

import asyncio
import json
import os
import re
import shutil
import sys
from copy import deepcopy
from functools import cache

import msgspec
import pytest

from deploy.checks.tools import conda_prefix, run
from emptyseat.client import Player, QuickMatch, TableSettings
from tests.clients.drivers import started
from tests.clients.scenarios import SCENARIOS, failures
from tests.games.cheating import cases, verdict_on
from tests.gateway.people import friends, my_turn, token
from tests.rig import API_KEY
from tests.support import ROOT

PACKAGE, TESTS, BUILT = ROOT / "clients/csharp", ROOT / "tests/csharp", ROOT / "build/csharp"
PLAY = BUILT / "bin/Play/debug/Play.dll"
pytestmark = pytest.mark.timeout(900)  # The first test to run also fetches the tools.


@cache
def prefix():
    return conda_prefix("dotnet-sdk=8", "mono>=6.12")


@cache
def sdk():
    return max(prefix().glob("lib/dotnet/sdk/8.*"))


def dotnet(*arguments):
    quiet = ["CLI_TELEMETRY_OPTOUT", "NOLOGO", "SYSTEM_GLOBALIZATION_INVARIANT"]
    settings = [f"DOTNET_CLI_HOME={BUILT}", *(f"DOTNET_{name}=1" for name in quiet)]
    return ["env", *settings, prefix() / "lib/dotnet/dotnet", *arguments]


@cache
def build_for_dotnet():
    """The library for .NET Standard 2.1 and the console program, with the analysers on."""
    (no_packages := BUILT / "no-packages").mkdir(parents=True, exist_ok=True)
    flags = ["--artifacts-path", BUILT, "--source", no_packages, "--disable-build-servers"]
    offline = f"-p:CustomAfterMicrosoftCommonTargets={TESTS / 'offline.targets'}"
    run(*dotnet("build", PACKAGE / "Dotnet~/Play", *flags, offline, "-p:UseAppHost=false"))


def compile_driver(name, libraries, newtonsoft):
    """From the package's source, as Unity compiles it, and with the sample."""
    (folder := BUILT / name).mkdir(parents=True, exist_ok=True)
    sources = [
        *PACKAGE.glob("Runtime/**/*.cs"),
        *PACKAGE.glob("Samples~/*/*.cs"),
        *TESTS.glob("*.cs"),
    ]
    references = [f"-r:{each}" for each in (*libraries, shutil.copy(newtonsoft, folder))]
    flags = ["-langversion:9", "-nostdlib", "-warnaserror", "-nowarn:1701,1702"]
    compiler = dotnet(sdk() / "Roslyn/bincore/csc.dll")
    run(*compiler, *flags, f"-out:{folder / 'Driver.exe'}", *references, *sources)
    return folder / "Driver.exe"


@cache
def driver_on_mono():
    names = ["mscorlib", "System", "System.Core", "System.Numerics"]
    libraries = [prefix() / f"lib/mono/4.5/{name}.dll" for name in names]
    newtonsoft = sdk() / "Sdks/Microsoft.NET.Sdk/tools/net472/Newtonsoft.Json.dll"
    return [prefix() / "bin/mono", compile_driver("mono", libraries, newtonsoft)]


@cache
def driver_on_dotnet():
    build_for_dotnet()
    libraries = prefix().glob("lib/dotnet/packs/NETStandard.Library.Ref/*/ref/*/*.dll")
    newtonsoft = sdk() / "Sdks/Microsoft.NET.Sdk/tools/net472/Newtonsoft.Json.dll"
    program = compile_driver("dotnet", libraries, newtonsoft)
    shutil.copy(sdk() / "Newtonsoft.Json.dll", program.parent)
    return dotnet("exec", "--runtimeconfig", PLAY.with_suffix(".runtimeconfig.json"), program)


def test_the_types_are_current_and_the_source_is_formatted():
    run(sys.executable, PACKAGE / "Tools~/generate.py", "--check")
    for folder in (PACKAGE, TESTS):
        run(*dotnet("format", "whitespace", folder, "--folder", "--verify-no-changes"))


def test_the_library_uses_nothing_that_needs_reflection_or_generated_code():
    build_for_dotnet()
    names = set(PLAY.with_name("EmptySeat.dll").read_bytes().split(b"\0"))
    banned = {b"JsonSerializer", b"JsonConvert", b"ToObject", b"FromObject", b"Activator"}
    banned |= {b"System.Reflection.Emit", b"System.Linq.Expressions", b"Microsoft.CSharp"}
    assert (b"JsonTextReader" in names, names & banned) == (True, set())


@pytest.mark.parametrize("driver", [driver_on_mono, driver_on_dotnet])
async def test_it_passes_every_scenario_of_a_seat(rig, driver):
    command = await asyncio.to_thread(driver)
    assert await failures(rig, [(each, command) for each in SCENARIOS if "needs" not in each]) == {}


async def test_the_console_program_plays_a_match(rig):
    await asyncio.to_thread(build_for_dotnet)
    await rig.everything(["euchre"])
    env = os.environ | {"GATEWAY": rig.gateway_urls[0], "API_KEY": API_KEY}
    printed = await asyncio.to_thread(run, *dotnet(PLAY), env=env, timeout=120)
    assert re.search(r"\nThe deal was fair. Shuffles checked: \d+.\n$", printed)


async def judged(matches):
    """The verdicts of seats that saw these updates, and gave no salt."""
    async with started(await asyncio.to_thread(driver_on_mono)) as driver:
        answers = [await driver.send("", "judge", updates=updates) for updates in matches]
    assert [answer["error"] for answer in answers if "error" in answer] == []
    verdicts = [answer["result"] for answer in answers]
    return [(each["problems"], each["gaps"][1:], each["checked"]) for each in verdicts]


async def test_every_games_chance_gets_the_python_clients_verdict():
    matches = list(cases())
    theirs = [(v.problems, v.gaps, v.shuffles_checked) for v in map(verdict_on, matches)]
    assert await judged([case.updates for case in matches]) == theirs
    assert any(problems for problems, *_ in theirs)


async def played(client, seated):
    """The updates of a seat that plays its first turn, after which the table is closed."""
    updates = []
    async with client.seat(token(seated)) as seat:
        await seat.ready()
        async for update in seat:
            updates.append(json.loads(msgspec.json.encode(update)))
            if my_turn(update) and update.table.turn:
                await client.close_table(update.table.id)
            elif my_turn(update):
                await seat.move(0, (await seat.hint()).move)
    return updates


@pytest.mark.parametrize("mode", ["classic", "tal-gach"])
async def test_a_carrom_board_must_be_as_the_seed_gives_it(rig, mode):
    client = await rig.everything(["carrom"])
    order = friends("carrom", bots=1, seats=2, options={"mode": mode})
    changed = deepcopy(honest := await played(client, await client.create_table(order)))
    changed[-1]["record"]["seat_salts"][0] = "ff"
    fair, (problems, *_) = await judged([honest, changed])
    assert fair == ([], [], 1)
    assert re.fullmatch(r"The (opening|scatter) at turn \d is not what the seed gives.", *problems)


async def test_a_quick_matchs_seats_must_be_as_the_seed_gives_them(rig):
    client, settings = await rig.everything(["euchre"]), TableSettings(pace_ms=0, hints=True)
    order = QuickMatch(game="euchre", player=Player(id="ann"), settings=settings, wait_seconds=0)
    honest = await played(client, await client.quick_match(order))
    reordered, moved = deepcopy(honest), deepcopy(honest)
    reordered[-1]["record"]["seating"].reverse()
    for update in moved:
        update["seat"] = 3 if update["table"]["stage"] == "lobby" else update["seat"]
    unfair = ["The seats are not as the seed gives them."]
    found = await judged([honest, reordered, moved])
    assert [problems for problems, *_ in found] == [[], unfair, unfair]

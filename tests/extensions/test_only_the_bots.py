"""docs/bots.md, with workers and a gateway but no coordinator or dealer."""

import json
import re

import aiohttp
import jsonschema_rs
import pytest

from emptyseat.api.schemas import schema_files
from emptyseat.bus.questions import NoResponders
from emptyseat.games import game_names
from tests.rig import API_KEY
from tests.support import ROOT, run

EXCHANGE = re.compile(r"To `bots\.(\w+)\.(\w+)`:\n\n```json\n(.*?)```\n\n```json\n(.*?)```", re.S)
EXCHANGES = [
    (game, level, json.loads(request), json.loads(answer))
    for game, level, request, answer in EXCHANGE.findall((ROOT / "docs/bots.md").read_text())
]
MOVES = [exchange for exchange in EXCHANGES if "move" in exchange[3]]
assert MOVES


def untimed(answer):
    """Without what differs between runs, or between builds."""
    varying = ("thought_ms", "work_done", "bot_version", "bot_release")
    return {key: value for key, value in answer.items() if key not in varying}


def from_a_later_release(value):
    if isinstance(value, dict):
        return {key: from_a_later_release(each) for key, each in value.items()} | {"new": [1]}
    return value


@pytest.fixture
async def post(rig):
    await rig.gateway()
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {API_KEY}"}) as session:

        async def post(game, level, request):
            url = f"{rig.gateway_urls[0]}/v1/bots/{game}/{level}"
            async with session.post(url, json=request) as response:
                return response.status, await response.json()

        yield post


async def ask(bus, game, level, request):
    return json.loads(await bus.request(f"bots.{game}.{level}", json.dumps(request).encode(), 60))


async def test_the_page_s_exchanges_happen_over_nats_and_over_http(rig, post):
    assert {game for game, *_ in MOVES} >= {"carrom", "euchre", "tarot", "thulla"}
    await rig.worker(*game_names())
    bus = await rig.bus()
    for game, level, request, answer in EXCHANGES:
        assert untimed(await ask(bus, game, level, request)) == untimed(answer)
        status, body = await post(game, level, request)
        expected = (
            (400, {"error": answer["error"]}) if "error" in answer else (200, untimed(answer))
        )
        assert (status, untimed(body)) == expected


async def test_unknown_fields_are_ignored_at_every_depth(rig, post):
    await rig.worker(*game_names())
    bus = await rig.bus()
    for game, level, request, answer in MOVES:
        options = request["view"]["options"] | {"physics": {}}
        later = from_a_later_release(request | {"view": request["view"] | {"options": options}})
        assert (await ask(bus, game, level, later))["move"] == answer["move"]
        assert (await post(game, level, later))[1]["move"] == answer["move"]


async def test_an_unknown_game_or_level_gets_a_list_of_those_available(rig, post):
    *_, request, _ = MOVES[0]
    levels = "easy, medium, hard, expert, master, rated"
    for game, level, status, message in [
        ("snap", "hard", 404, f"unknown game 'snap'; available: {', '.join(game_names())}"),
        ("thulla", "ace", 404, f"unknown thulla level 'ace'; available: {levels}"),
        ("thulla", "hard", 503, "no worker serves bots.thulla.hard"),
    ]:
        got, body = await post(game, level, request)
        assert (got, body["error"]["message"]) == (status, message)
    with pytest.raises(NoResponders):
        await ask(await rig.bus(), "thulla", "ace", request)


async def test_a_rating_goes_in_the_path_or_the_request_and_must_be_on_the_scale(rig, post):
    await rig.worker("thulla")
    *_, request, hard_s = MOVES[0]
    for level, more, status, answer in [
        ("rated:800", {}, 200, "follow_low"),
        ("rated:1400", {}, 200, hard_s["reason"]),
        ("rated", {"character": "800"}, 200, "follow_low"),
        ("rated:799", {}, 400, "the rating '799' must be a whole number from 800 to 1600"),
        ("rated", {"character": "1601"}, 400, "the rating '1601' must be a whole number"),
        ("rated:800", {"character": "900"}, 400, "character: the path has given one already"),
    ]:
        got, body = await post("thulla", level, request | more)
        assert got == status
        assert (body.get("reason") or body["error"]["message"]).startswith(answer)


def test_the_schemas_are_current(tmp_path):
    assert run("schemas", tmp_path).exit_code == 0
    made, kept = (
        {p.name: p.read_text() for p in d.iterdir()} for d in (tmp_path, ROOT / "schemas")
    )
    assert kept == made, "run `make schemas`"


def test_the_page_s_exchanges_fit_the_schemas():
    schemas = {
        name.removesuffix(".json"): json.loads(text) for name, text in schema_files().items()
    }
    for game, _, request, answer in MOVES:
        later = from_a_later_release(request)
        jsonschema_rs.validate(schemas["bot-request"], later)
        jsonschema_rs.validate(schemas[f"{game}-view"], later["view"])
        jsonschema_rs.validate(schemas["bot-answer"], answer)
        assert not jsonschema_rs.is_valid(schemas[f"{game}-view"], later["view"] | {"seat": "0"})

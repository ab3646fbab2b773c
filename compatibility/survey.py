"""Runs a build, and notes every part of its surface."""

import asyncio
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import grpc
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from compatibility import surface
from compatibility.builds import Build
from compatibility.servers import Up, get, up
from compatibility.surface import Surface
from emptyseat.client import Client, NewTable, Player, Refused

PARTS = ["python", "commands", "json", "schemas", "routes", "subjects", "metrics", "grpc"]
_DIGEST = "00" * 32


def survey(build: Build, records: list[dict], folder: Path) -> dict[str, Surface]:
    """`records` are finished ones, for the commands that read a record."""
    with up(build, folder) as stack:
        at_rest = _metrics(stack, with_values=True)
        printed = _printed(build, stack, records, folder)
        subjects = asyncio.run(_subjects_in_use(stack))
        openapi = json.loads(get(f"{stack.printed['gateway']}/openapi.json"))
        found = {
            "routes": surface.of_openapi(openapi),
            "subjects": subjects | _nats_users(build),
            "metrics": at_rest | _metrics(stack),
            "grpc": _grpc(stack.printed["dealer"]),
        }
    return found | {
        "json": _merged(surface.of_json(command, each) for command, each in printed),
        "schemas": _schemas(build, folder / "schemas"),
        "python": json.loads(build.program("python_names")),
        "commands": json.loads(build.program("command_line")),
    }


def _printed(build: Build, stack: Up, records: list[dict], folder: Path) -> list[tuple[str, dict]]:
    """What each command prints with `--json`."""
    lines = [
        "arena thulla easy easy easy --rounds 6",
        "check-bot --game thulla --level easy --positions 4 --deadline-ms 20000",
        "demo --game thulla --tables 1",
        f"export {asyncio.run(_closed_table(stack))}",
        f"load --connect {stack.printed['gateway']} --game thulla --level easy --tables 2"
        " --people 1 --pace-ms 50 --seconds 3 --drop-chance 0",
        f"shuffle --seed {_DIGEST} --salt {_DIGEST}",
    ]
    commands = [line.split() for line in lines]
    for record in records:
        whole, begun = (folder / f"{record['game']}-{name}.json" for name in ("whole", "begun"))
        whole.write_text(json.dumps(record))
        begun.write_text(json.dumps(record | {"moves": [], "forced": []}))
        commands += [["replay", whole, "--seat", 0], ["suggest", begun, "--bot", "easy"]]
    commands += [["suggest", begun, "--bot", "expert"], ["verify", whole]]
    outputs = [(words[0], build.emptyseat(*words, "--json", env=stack.env)) for words in commands]
    return [("up", stack.printed), *((name, json.loads(text)) for name, text in outputs)]


def _client(stack: Up) -> Client:
    return Client(stack.env["EMPTYSEAT_CONNECT"], stack.env["EMPTYSEAT_API_KEY"])


async def _closed_table(stack: Up) -> str:
    async with _client(stack) as client:
        table = (await client.create_table(NewTable(game="thulla", host=Player(id="a")))).table
        await client.close_table(table.id)
        while (await client.table(table.id)).stage != "finished":  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        return table.id


async def _subjects_in_use(stack: Up) -> Surface:
    """With a seat and a feed open. A socket is turned out too, which gives a metric its label."""
    async with _client(stack) as client:
        with suppress(Refused):
            await client.seat("no token").__aenter__()
        seated = await client.create_table(NewTable(game="thulla", host=Player(id="a")))
        async with client.feed("studio"), client.seat(seated.tickets[0].token):
            return surface.of_subscriptions(stack.connections())


def _nats_users(build: Build) -> Surface:
    config = build.emptyseat("nats-config", "--outside-bot", "thulla/mine")
    logins = re.findall(r'user: "(.+)"\s+password: (\S+)', config)
    return {f"{user} logs in with {password}": [] for user, password in logins}


def _metrics(stack: Up, *, with_values: bool = False) -> Surface:
    """Only the label values of a service at rest are sure to be the same on each run."""
    services = [each for each in stack.printed["processes"] if not each["name"].startswith("nats")]
    pages = [(each["name"].partition("-")[0], get(f"{each['ops']}/metrics")) for each in services]
    return _merged(surface.of_metrics(*page, with_values=with_values) for page in pages)


def _grpc(target: str) -> Surface:
    with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]) as channel:
        reflection = ProtoReflectionDescriptorDatabase(channel)
        pool = DescriptorPool(reflection)
        ours = [name for name in reflection.get_services() if name.startswith("emptyseat.")]
        return _merged(surface.of_grpc(pool.FindServiceByName(name)) for name in ours)


def _schemas(build: Build, folder: Path) -> Surface:
    build.emptyseat("schemas", folder)
    schemas = {path.name: json.loads(path.read_text()) for path in folder.iterdir()}
    # A studio's own server sends views, and its own bot reads them.
    return _merged(
        surface.of_schema(f"{name} {way}", schema, schema, sent_to_us=way == "sent")
        for name, schema in schemas.items()
        for way in ("sent", "read")
    )


def _merged(surfaces: Iterable[Surface]) -> Surface:
    return {thing: required for each in surfaces for thing, required in each.items()}

"""Each comparison passes an addition, and fails a removal, a rename or a new requirement."""

import json
import sys
import types
from unittest.mock import patch

import click
import pytest
from google.protobuf import descriptor_pb2, descriptor_pool, text_format

from compatibility import surface
from compatibility.builds import RELEASES, ROOT, Failed, check_out, run
from compatibility.programs import command_line, python_names, studio
from emptyseat.dealer_api.v1 import dealer_pb2

PYTHON = """
from abc import ABC, abstractmethod
import msgspec
__all__ = ["Table", "Refused", "Game", "join"]
class Sitter(msgspec.Struct):
    rating: int
class Table(msgspec.Struct):
    seats: list[Sitter | None]
    hints: bool = False
    def close(self): ...
class Refused(ValueError):
    def __init__(self, why):
        self.code = why
class Game(ABC):
    @abstractmethod
    def start(self): ...
    def sketch(self): ...
async def join(table, player, wait=1): ...
"""
COMMAND = """
@click.group()
def main(): ...
@main.command("dealer")
@click.option("--port", envvar="PORT")
@click.option("--log", type=click.Choice(["info", "debug"]), multiple=True)
def dealer(): ...
"""
OPENAPI = """{
"paths": {"/v1/join": {"post": {
  "requestBody": {"content": {"json": {"schema": {"$ref": "#/types/Invite"}}}},
  "responses": {"200": {"content": {"json": {"schema": {"$ref": "#/types/Seated"}}}}}}}},
"x-websockets": {"/v1/play": {"receives": {"anyOf": [{"$ref": "#/types/Hello"}]}}},
"types": {
  "Invite": {"type": "object", "properties": {"code": {"type": "string"}}, "required": []},
  "Seated": {"properties": {"stages": {"items": {"enum": ["lobby"]}}}, "required": ["stages"]},
  "Hello": {"properties": {"type": {"enum": ["hello"]}, "token": {}}}}
}"""
PRINTED = '{"bots": [{"loss_rate": 0.5}]}'
METRICS = '# TYPE moves_total counter\nmoves_total{cause="late"} 1\n'
CONNECTIONS = """[{"authorized_user": "worker", "subscriptions_list_detail":
  [{"subject": "bots.thulla.12", "qgroup": "workers"}]}]"""
PROTO = str(descriptor_pb2.FileDescriptorProto.FromString(dealer_pb2.DESCRIPTOR.serialized_pb))


def python(text):
    module = types.ModuleType("emptyseat.sample")
    with patch.dict(sys.modules, {module.__name__: module}):
        exec(text, vars(module))
        return python_names.surface_of(python_names.public_names(module))


def command(text):
    exec(text, names := {"click": click})
    return command_line.surface_of("emptyseat", names["main"])


def openapi(text):
    return surface.of_openapi(json.loads(text))


def printed(text):
    return surface.of_json("arena", json.loads(text))


def metrics(text):
    return surface.of_metrics("worker", text, with_values=True)


def subjects(text):
    return surface.of_subscriptions(json.loads(text))


def proto(text):
    file = text_format.Parse(text, descriptor_pb2.FileDescriptorProto())
    added = descriptor_pool.DescriptorPool().AddSerializedFile(file.SerializeToString())
    return surface.of_grpc(added.services_by_name["DealerService"])


SAMPLES = {
    python: PYTHON,
    command: COMMAND,
    openapi: OPENAPI,
    printed: PRINTED,
    metrics: METRICS,
    subjects: CONNECTIONS,
    proto: PROTO,
}


def breaks_after(read, old, new):
    assert old in SAMPLES[read]
    return surface.breaks(read(SAMPLES[read]), read(SAMPLES[read].replace(old, new)))


@pytest.mark.parametrize(
    ("read", "old", "new", "named"),
    [
        (python, ', "join"]', "]", "gone: join"),
        (python, "player,", "person,", "join(player=)"),
        (python, "table, player", "player, table", "join(table at 0)"),
        (python, "wait=1", "wait", "now requires wait"),
        (python, "async def", "def", "await join()"),
        (python, "hints", "tips", "Table.hints"),
        (python, "def close", "def end", "Table.close"),
        (python, "rating", "rank", "Table.seats ->.rating"),
        (python, "self.code", "self.kind", "Refused.code"),
        (python, "(ValueError)", "(Exception)", "Refused is a ValueError"),
        (python, "def sketch", "@abstractmethod\n    def sketch", "now requires sketch"),
        (command, '"dealer"', '"deal"', "gone: emptyseat dealer"),
        (command, "--port", "--listen", "dealer --port"),
        (command, '"PORT"', '"LISTEN"', "from $PORT"),
        (command, '"PORT"', '"PORT", required=True', "now requires --port"),
        (command, ', "debug"', "", "--log as debug"),
        (command, ", multiple=True", "", "--log repeated"),
        (openapi, "/v1/join", "/v2/join", "gone: POST /v1/join"),
        (openapi, '"code"', '"invite"', "body.code"),
        (openapi, '"string"', '"integer"', "body.code as string"),
        (openapi, '"required": []', '"required": ["code"]', "now requires code"),
        (openapi, '"required": ["stages"]', '"required": []', "200.stages, always"),
        (openapi, '"lobby"', '"waiting"', "200.stages[] = lobby"),
        (openapi, '"token"', '"ticket"', "<hello>.token"),
        (printed, "loss_rate", "losses", "arena.bots[].loss_rate"),
        (metrics, "moves", "turns", "gone: worker counter moves"),
        (metrics, "counter", "gauge", "gone: worker counter moves"),
        (metrics, "cause", "why", "moves{cause}"),
        (metrics, "late", "slow", "moves{cause=late}"),
        (subjects, "bots.", "bot.", "bots.thulla.*"),
        (subjects, '"workers"', '"bots"', "queue workers"),
        (proto, 'name: "Open"', 'name: "Begin"', "DealerService.Open"),
        (proto, "number: 1\n", "number: 15\n", "= 1, of"),
    ],
)
def test_a_break_is_named(read, old, new, named):
    assert named in "\n".join(breaks_after(read, old, new))


@pytest.mark.parametrize(
    ("read", "old", "new"),
    [
        (python, "wait=1", "wait=1, seat=None"),
        (python, "player,", "player=None,"),
        (python, "hints: bool = False", "hints: bool = False\n    feed: str = ''"),
        (python, '"join"]', '"join", "Play"]\nPlay = tuple[int, str]'),
        (python, "Sitter", "Occupant"),
        (command, "def dealer", '@click.option("--new")\ndef dealer'),
        (openapi, '"code":', '"more": {}, "code":'),
        (openapi, "Invite", "Invitation"),
        (printed, '"loss_rate"', '"more": 1, "loss_rate"'),
        (metrics, "cause=", 'game="thulla",cause='),
        (subjects, ".12", ".13"),
    ],
)
def test_an_addition_or_a_private_rename_passes(read, old, new):
    assert breaks_after(read, old, new) == []


def test_a_table_that_comes_back_changed_is_noticed():
    before = {"hand": ["AS", "2H"]}
    studio.check_kept(before, before | {"more": 1}, "view")
    for now in ({}, {"hand": ["AS"]}, {"hand": ["AS", "3H"]}):
        with pytest.raises(AssertionError, match=r"view\.hand"):
            studio.check_kept(before, now, "view")


def test_a_clone_without_the_release_is_told_how_to_get_it(tmp_path):
    run("git", "clone", "--depth=1", "--no-checkout", ROOT.as_uri(), tmp_path / "clone")
    with pytest.raises(Failed, match=f"{RELEASES[0]} is not in .* `git fetch --unshallow`"):
        check_out(RELEASES[0], tmp_path / "source", tmp_path / "clone")


@pytest.mark.parametrize(("most", "found"), [(30, []), (8, ["gone: hands = 9"])])
def test_an_enum_may_become_a_range_that_holds_all_its_values(most, found):
    schemas = [{"enum": [1, 9]}, {"type": "integer", "minimum": 1, "maximum": most}]
    before, after = (surface.of_schema("hands", each, {}, sent_to_us=True) for each in schemas)
    assert surface.breaks(before, after) == found

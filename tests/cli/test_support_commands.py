"""`tables`, and `replay` with `--moves` and `--until`."""

import json

import pytest
from click.testing import CliRunner

from emptyseat.cli import main
from emptyseat.client import NewTable, Player
from tests.gateway.people import friends, token, until
from tests.rig import API_KEY
from tests.support import ROOT, run_beside

RECORD = {
    "game": "thulla",
    "deals": [{"hands": [["AS", "4H"], ["2S", "9D"], ["KS", "3H"]]}],
    "moves": ["as", "2S", "KS", "4H", "QC"],
    "forced": [1, 3],
}


def replay(record, *flags):
    return CliRunner().invoke(main, ["replay", "-", *flags], input=json.dumps(record))


def test_a_match_is_told_up_to_a_move_even_if_a_later_one_is_illegal():
    told = json.loads(replay(RECORD, "--moves", "--until=3", "--json").stdout)
    moves = [(each["turn"], each["seat"], each["move"], each["forced"]) for each in told["moves"]]
    assert moves == [(0, 0, "AS", False), (1, 1, "2S", True), (2, 2, "KS", False)]
    assert [event["kind"] for event in told["moves"][2]["events"]] == ["card", "trick"]
    assert (told["to_move"], told["legal"][0]) == (0, "4H")
    assert "   1  seat 1: 2S (made for the seat)\n" in replay(RECORD, "--moves", "--until=3").stdout
    assert "moves" not in json.loads(replay(RECORD, "--until=0", "--json").stdout)


@pytest.mark.parametrize("until", [-1, 6])
def test_a_move_that_the_record_lacks_is_refused(until):
    result = replay(RECORD, f"--until={until}")
    assert (result.exit_code, "the record has 5 moves" in result.stderr) == (2, True)


def test_a_whole_record_of_the_first_release_is_told():
    record = json.loads((ROOT / "tests/formats/record-v1.json").read_text())
    told = json.loads(replay(record, "--moves", "--json").stdout)
    assert [each["move"] for each in told["moves"]] == record["moves"]


def test_carrom_is_told_from_a_position_that_needs_no_deal():
    position = {"white": [[14, 9]], "black": [[-19, -9]], "queen": [-6, 8], "to_move": 1}
    record = {"game": "carrom", "position": position, "moves": ["strike 9 0 120"]}
    [told] = json.loads(replay(record, "--moves", "--json").stdout)["moves"]
    assert told["seat"] == 1


async def tables(rig, *arguments):
    flags = ["--connect", rig.gateway_urls[0], "--api-key", API_KEY, *arguments]
    return (await run_beside("tables", *flags)).stdout


async def test_tables_tells_a_paused_table_from_a_stalled_one(rig):
    client = await rig.everything(games=())
    seated = await client.create_table(
        friends(bots=3, pause_seconds=600, idle_turns=1, turn_seconds=0.05, pace_ms=60_000)
    )
    async with client.seat(token(seated)) as seat:
        await seat.ready()
        await until(seat, lambda update: update.table.paused)
    listed, shown = await tables(rig), await tables(rig, seated.table.id)
    assert ("paused" in listed, "paused" in shown, "to move" in shown) == (True, True, False)


async def test_tables_lists_the_live_ones_and_shows_one_with_its_names_made_harmless(rig):
    client = await rig.everything(games=())
    host = Player(id="asha", name="A\x1b[2J[bold]")
    table = (await client.create_table(NewTable(game="euchre", host=host, bots=["easy"]))).table
    await client.create_table(NewTable(game="thulla", host=host))
    listed, shown = await tables(rig), await tables(rig, table.id)
    as_json = await tables(rig, "--game=euchre", "--json")
    assert (table.id in listed, "thulla" in listed) == (True, True)
    assert [each["id"] for each in json.loads(as_json)["tables"]] == [table.id]
    assert (r"A\x1b[2J[bold]" in shown, "bot easy" in shown, "empty" in shown) == (True,) * 3

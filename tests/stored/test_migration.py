"""A table that a release stored opens whole. Never edit a release's sample: add another."""

import json

import msgspec
import pytest

from emptyseat.stored.result import result_of
from emptyseat.stored.table import TABLE_VERSION, Unreadable, read_table
from tests.support import ROOT


def sample(name):
    return json.loads((ROOT / f"tests/formats/{name}.json").read_bytes())


def read(table):
    return read_table(
        json.dumps(table).encode(), table["id"], finished=table["stage"] == "finished"
    )


@pytest.mark.parametrize(
    "name", ["table-v1", "finished-table-v1", "lobby-v2", "table-v2", "finished-table-v2"]
)
def test_an_older_table_loses_nothing(name):
    before = sample(name)
    after = json.loads(msgspec.json.encode(read(before)))
    after |= (
        after["origin"] | after.get("lobby", {}) | {"order": after["origin"].get("request", "")}
    )
    assert after["settings"].items() >= before.pop("settings").items()
    for old, new in zip(before.pop("seats"), after["seats"], strict=True):
        if old:
            old.pop("arranged", None)  # It named a request of a gateway that has since stopped.
            assert old.pop("settled", None) in (None, new.get("outcome"))
            assert new.items() >= old.items()
    assert {key: after.get(key) for key in before} == before | {"version": 3}


@pytest.mark.parametrize("name", ["lobby", "table", "finished-table"])
def test_a_table_of_todays_version_is_written_back_unchanged(name):
    table = sample(f"{name}-v{TABLE_VERSION}")
    assert json.loads(msgspec.json.encode(read(table))) == table


def test_a_result_that_was_reported_keeps_its_outcomes():
    table = sample("finished-table-v2")
    table["seats"][2]["status"] = "away"
    seats = result_of(read(table | {"scores": [0, 0, 0, -1]})).seats
    assert [seat.outcome for seat in seats] == ["forfeited", "won", "won", "lost"]
    assert [seat.place for seat in seats] == [None, 1, 1, 2]


@pytest.mark.parametrize("damage", [{"seats": 3}, {"seats": [7]}, {"scores": "x"}, {"game": []}])
def test_a_damaged_older_table_is_unreadable(damage):
    with pytest.raises(Unreadable):
        read(sample("finished-table-v2") | damage)

"""What can still be read of a stored table that is corrupt, or that a newer release wrote."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, get_type_hints

import msgspec

from emptyseat.api.tables import Player, TableSettings
from emptyseat.stored.table import TABLE_VERSION, Origin, Seat, Settings, StoredTable

_KEY = re.compile(r'"(\w+)"\s*:\s*')
_read_value = json.JSONDecoder().raw_decode
_Time = Annotated[float, msgspec.Meta(ge=0, le=2**33)]
_Salt = Annotated[str, msgspec.Meta(pattern="^([0-9a-f]{2})*$")]
_TIMES = dict.fromkeys(("created_at", "started_at", "stepped_at"), _Time)


def _types(kind: type, *names: str) -> dict[str, Any]:
    """The types of these fields, or of them all."""
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name] for name in names or hints}


_OF_THE_RESULT = _types(StoredTable, "game", "options", "metadata") | _TIMES
_OF_THE_RECORD = _types(
    StoredTable,
    "commitment",
    "entropy",
    "moves",
    "forced",
    "shuffles",
    "shuffled_at",
    "rules_version",
)
_OF_THE_TABLE = _types(StoredTable, "id", "revision", "stage", "watched", "rounds")
_OF_A_SEAT = _types(Seat, "bot", "name", "rating", "stay", "channel", "erased") | {"salt": _Salt}


def salvage(value: bytes, table_id: str) -> StoredTable:
    """The table as far as it can be read. Everyone is `present`, and nobody has a score."""
    members = list(_members(value.decode(errors="replace")))
    found = dict(reversed(members))  # The first of a name, since a later one may be a nested one.
    known = _readable(found, _OF_THE_TABLE | _OF_THE_RESULT | _OF_THE_RECORD)
    if known.get("id", table_id) != table_id:  # Its players and its stake are another table's.
        members, found, known = [], {}, {}
    if not isinstance(seats := found.get("seats"), list):
        seats = [{name: player} for name, player in members if name == "player"]
    origin = _readable(found.get("origin", found), _types(Origin))
    blank = StoredTable(
        version=TABLE_VERSION,
        id=table_id,
        origin=Origin(**{"kind": "friends", **origin}),
        game="",
        options={},
        settings=Settings(**_readable(found.get("settings"), _types(TableSettings))),
        seats=list(map(_seat, seats)),
        stage="playing",
        stepped_at=0,
        commitment="",
        entropy=0,
    )
    stored = msgspec.structs.replace(blank, **known)
    if stored.stage == "finished":
        stored.stage = "ending"
    return stored


def names(value: bytes, player_id: str) -> bool:
    """Whether these bytes hold the id as a JSON string, whatever else has become of them."""
    return msgspec.json.encode(player_id) in value or json.dumps(player_id).encode() in value


def _members(text: str) -> Iterator[tuple[str, object]]:
    """Each key whose value is whole. Where a value is damaged, the keys inside it."""
    at = 0
    while key := _KEY.search(text, at):
        at = key.end()
        with suppress(ValueError, RecursionError):
            _, end = _read_value(text, at)
            yield key[1], msgspec.json.decode(text[at:end])
            at = end


def _readable(found: object, types: dict[str, Any]) -> dict[str, Any]:
    readable = {}
    for name, value in found.items() if isinstance(found, dict) else ():
        with suppress(KeyError, msgspec.ValidationError):
            readable[name] = msgspec.convert(value, types[name])
    return readable


def _seat(found: object) -> Seat | None:
    seat = Seat(**_readable(found, _OF_A_SEAT))
    player = _readable(found.get("player") if isinstance(found, dict) else None, _types(Player))
    if "id" in player:
        seat.player, seat.bot, seat.stay = Player(**player), None, seat.stay or "lost"
    return seat if seat.player or seat.bot else None

"""The record of a match: one JSON object, which a person may have typed."""

import json
import re
from collections import Counter
from typing import Any

import msgspec

from emptyseat.errors import BadInput, quoted, unknown
from emptyseat.games.bot_log import RecordedBots
from emptyseat.games.fields import read_fields, read_number
from emptyseat.games.game import Deal

RECORD_VERSION = 2
"""Version 2 adds `rules_version`, `turns`, `scores` and `shuffles`."""
MAX_RECORD_BYTES = 1 << 20
MAX_NESTING = 16
_STRICT_JSON = "A record is plain JSON, with no comments, code fences or trailing commas."
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


class Record(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    version: int | None = None
    game: str
    rules_version: int | None = None
    """Of the game that played it. A version 1 record was played by version 1."""
    seats: int | None = None
    options: dict[str, Any] = {}
    seed: str | None = None
    seat_salts: list[str] | None = None
    commitment: str | None = None
    seating: list[int] | None = None
    """If the seats were shuffled as play began, the lobby seat of each seat's player."""
    deals: list[Deal] | None = None
    position: dict[str, Any] | None = None
    moves: list[str] = []
    turns: int | None = None
    """How many moves were made, so that a copy with fewer is known to have been cut short."""
    scores: list[int] | None = None
    """By seat, after all those moves."""
    shuffles: list[tuple[int, int]] | None = None
    """Each shuffle's turn, which is how many moves came before it, and its size."""
    forced: list[int] = []
    """The indexes of moves that were made for a seat."""
    forfeits: list[int] = []
    closed: str | None = None
    """Why the table ended early."""
    bots: RecordedBots | None = None
    """What it takes to check the bots. It is there only on request."""


def read_record(data: bytes) -> Record:
    """A record from a file's bytes, in any of JSON's encodings. Raises BadInput."""
    if len(data) > MAX_RECORD_BYTES:
        raise BadInput("the record is over the limit of 1 MiB")
    fields = _read_json(data)
    if not isinstance(fields, dict):
        raise BadInput('a record is one JSON object, such as {"game": "thulla", ...}')
    version = fields.get("version", RECORD_VERSION)
    if isinstance(version, int) and not 1 <= version <= RECORD_VERSION:
        raise unknown("record version", str(version), map(str, range(1, RECORD_VERSION + 1)))
    for key in fields:
        if key not in Record.__struct_fields__:
            raise unknown("key", key, Record.__struct_fields__)
    record = read_fields(fields, Record)
    record.game = record.game.strip().lower()
    return record


def _read_json(data: bytes) -> object:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise BadInput(f"byte {error.start} is not UTF-8 or UTF-16 text") from None
    if not text.strip():
        raise BadInput("the record is empty")
    check_nesting(text)
    try:
        fields = json.loads(text, object_pairs_hook=_without_repeats, parse_float=read_number)
        msgspec.json.encode(fields)  # Fails on half of a surrogate pair, which nothing can print.
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"{place}: {error.msg}. {_STRICT_JSON}") from None
    except BadInput:
        raise
    except ValueError:
        raise BadInput("the record holds a number or an escape that can't be read") from None
    return fields


def check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_NESTING:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            line = text.count("\n", 0, token.start()) + 1
            raise BadInput(f"line {line}: nested deeper than the limit of {MAX_NESTING}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadInput(f"the key {quoted(key)} appears twice")
    return fields

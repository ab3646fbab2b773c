"""Reads what a gateway sends, and passes over what a later release may add."""

import time
from contextlib import suppress
from typing import Any, get_args

import msgspec

from emptyseat.api import seat as api
from emptyseat.api.feed import Note
from emptyseat.api.problems import Refused
from emptyseat.games import Record


class Update(api.Update, tag="update", kw_only=True):
    """The table as one seat may know it, with two keys of the client's own."""

    news: list[api.NumberedEvent] = msgspec.field(default_factory=list)
    """The events since the update before, missed ones too, each once."""
    local_deadline: float | None = None
    """The `deadline` by this machine's clock, however wrong that is."""

    def follow(self, before: "Update | None") -> None:
        """Fills in the client's own keys."""
        missed = [event for move in self.missed or () for event in move.events]
        told = [*(self.before_missed if before else ()), *missed, *self.events]
        first = before.next_event if before else 0
        self.news = list({event.number: event for event in told if event.number >= first}.values())
        if self.time_left_ms is not None:
            self.local_deadline = time.time() + self.time_left_ms / 1000


Message = Update | api.Said | api.Done | api.Hint | api.Pong | api.NotDone
_MESSAGE: "msgspec.json.Decoder[Message]" = msgspec.json.Decoder(Message)


def read_message(frame: str) -> Message | None:
    """None for a frame that isn't one of ours. Raises Refused for one that is, but is wrong."""
    with suppress(msgspec.DecodeError):
        return _MESSAGE.decode(frame)
    keys = _object_in(frame)
    if isinstance(record := keys.get("record"), dict):  # As a file, it refuses an unknown key.
        keys["record"] = {key: record[key] for key in Record.__struct_fields__ if key in record}
    message: Message | None = _if_known(keys, Message)
    return message


def read_notes(frame: str) -> list[Note] | None:
    """None for a frame that isn't a feed's batch."""
    if not isinstance(notes := _object_in(frame).get("notes"), list):
        return None
    return [note for each in notes if (note := _if_known(each, Note))]


def _object_in(frame: str) -> dict[str, Any]:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(frame, type=dict[str, Any])
    return {}


def _if_known(keys: dict[str, Any], kinds: Any) -> Any:
    if keys.get("type") not in [kind.__struct_config__.tag for kind in get_args(kinds)]:
        return None
    try:
        return msgspec.convert(keys, kinds)
    except msgspec.ValidationError as error:
        raise Refused("failed", f"this client can't read a `{keys['type']}`: {error}") from None

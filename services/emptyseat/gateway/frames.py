"""Reads what passes over a player's socket: each of their messages, and a part of each update."""

import re
from typing import Any, get_args

import msgspec

from emptyseat.api.problems import Refused, decode
from emptyseat.api.seat import Action, FromPlayer
from emptyseat.errors import BadInput, unknown

_ACTION: "msgspec.json.Decoder[Action]" = msgspec.json.Decoder(Action)
_ACTIONS = {each.__struct_config__.tag: each for each in get_args(Action)}
_KEYS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class Other(msgspec.Struct):
    """A message that isn't a request for the table: a hello, a ping or a mistake."""

    frame: str | bytes
    type: Any
    id: int | None
    cause: str
    """Why it isn't one. This may repeat the message's own words."""

    def refusal(self) -> Refused:
        """The answer to it as a request, which first names any key that it shouldn't have."""
        try:
            if isinstance(self.type, str) and self.type in _ACTIONS:
                check_keys(self.frame, _ACTIONS[self.type])
        except BadInput as error:
            return Refused("bad_request", str(error))
        return Refused("bad_request", self.cause)


Message = Action | Other


class _Heading(msgspec.Struct):
    type: Any = None
    id: int | None = None


_HEADING = msgspec.json.Decoder(_Heading)


def read_message(frame: str | bytes) -> Message:
    try:
        return decode(_ACTION, frame)
    except BadInput as error:
        heading = _heading_of(frame)
        return Other(frame, heading.type, heading.id, str(error))


def _heading_of(frame: str | bytes) -> _Heading:
    """What can be read of a message that may be wrong elsewhere."""
    # Text that an app has cut in the middle of an emoji is refused, but the refusal needs its id.
    if isinstance(frame, str) and "\\u" in frame:
        frame = _SURROGATE.sub(r"\\u00", frame)
    try:
        return decode(_HEADING, frame)
    except BadInput:
        return _Heading()


def check_keys(frame: str | bytes, kind: type[FromPlayer]) -> None:
    """Refuses a key that this kind of message doesn't have, and names those that it has."""
    known = ("type", *kind.__struct_fields__)
    for key in decode(_KEYS, frame):
        if key not in known:
            raise unknown(f"{kind.__struct_config__.tag} key", key, known)


class _SeatHeader(msgspec.Struct):
    status: str


class _TableHeader(msgspec.Struct, gc=False):
    stage: str
    seats: msgspec.Raw = msgspec.Raw(b"[]")


class UpdateHeader(msgspec.Struct, gc=False):
    """The fields of an update that the gateway reads. The rest goes through untouched."""

    revision: int
    connection: str | None
    table: _TableHeader
    seat: int | None = None

    @property
    def finished(self) -> bool:
        return self.table.stage == "finished"

    @property
    def away(self) -> bool:
        """Whether the table has stopped waiting for this update's person."""
        own = None if self.seat is None else _SEATS.decode(self.table.seats)[self.seat]
        return own is not None and own.status == "away"


_SEATS = msgspec.json.Decoder(list[_SeatHeader | None])
read_header = msgspec.json.Decoder(UpdateHeader).decode

"""Refusals: their codes, their JSON, and the exception that carries one."""

from typing import Literal, TypeVar

import msgspec

from emptyseat.errors import BadInput, plain
from emptyseat.games.fields import read_number

Code = Literal[
    "bad_request",
    "unauthorized",
    "forbidden",
    "not_found",
    "conflict",
    "too_large",
    "too_many",
    "unavailable",
    "at_capacity",
    "set_aside",
    "failed",
    "not_your_turn",
    "stale_turn",
    "unreadable_move",
    "illegal_move",
    "replaced",
    "busy",
    "expired",
]
_LONGEST_MESSAGE = 300
T = TypeVar("T")


class Problem(msgspec.Struct, frozen=True, omit_defaults=True):
    """Why a request was refused."""

    code: str
    """The kind of refusal, for programs. docs/api.md lists them, and more may come."""
    message: str
    """The cause, in words for people."""
    rule: str | None = None
    """The id of the game's rule that a move broke. Each game's page lists its own."""


class Refusal(msgspec.Struct, frozen=True):
    """The body of every HTTP error."""

    error: Problem


class Versioned(msgspec.Struct):
    """The one field that every version of every message and stored value has."""

    version: int


V = TypeVar("V", bound=Versioned)


def read_stored(value: bytes, kind: type[V], version: int) -> V | None:
    """A stored value, or None if it is corrupt or of another version."""
    try:
        stored = msgspec.json.decode(value, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return stored if stored.version == version else None


class Refused(Exception):
    def __init__(self, code: Code, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.problem = Problem(code, message, rule)

    @property
    def code(self) -> str:
        return self.problem.code

    @property
    def rule(self) -> str | None:
        return self.problem.rule

    @classmethod
    def of(cls, problem: Problem) -> "Refused":
        refused = cls("failed", problem.message)
        refused.problem = problem
        return refused


def problem_of(error: Refused | BadInput) -> Problem:
    if isinstance(error, Refused):
        return error.problem
    return Problem("bad_request", str(error), error.rule)


_WHOLE_NUMBERS = msgspec.json.Decoder(float_hook=read_number)


def decode(decoder: "msgspec.json.Decoder[T]", data: bytes | str) -> T:
    """Decodes JSON from outside. Raises BadInput, with the cause."""
    try:
        try:
            return decoder.decode(data)
        except msgspec.ValidationError as error:
            if "got `float`" not in str(error):
                raise
        return decoder.decode(msgspec.json.encode(_WHOLE_NUMBERS.decode(data)))
    except RecursionError:
        raise BadInput("the JSON is nested too deeply") from None
    except UnicodeError:
        raise BadInput("the JSON is not UTF-8") from None
    except msgspec.DecodeError as error:
        raise BadInput(plain(str(error)[:_LONGEST_MESSAGE])) from None

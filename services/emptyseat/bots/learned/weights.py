"""The file that holds what was learned of a game.

It is a line that names the format and its version, the SHA-256 of the rest, and then `Weights` as
MessagePack.
"""

from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec

from emptyseat.bots.learned.network_kernel import (
    CRITIC_STRIPS,
    LAYER_STRIPS,
    MOST_STRIPS,
    POLICY_STRIPS,
    STRIP_SIZE,
)
from emptyseat.bots.learned.plan import Plan
from emptyseat.bots.learned.position_kernel import MOST_FEATURES
from emptyseat.bots.learned.stakes import Stakes
from emptyseat.errors import Unavailable, plain, quoted
from emptyseat.games.game import AnyGame

MOST_BYTES = 1_000_000
STRIP_BYTES = STRIP_SIZE + 1
FIRST_ROW = 2 * LAYER_STRIPS
_HEADING = b"emptyseat weights, version 1\n"
_DIGEST_BYTES = sha256().digest_size


class Weights(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    rules_version: int
    deck: tuple[str, ...]
    seat_counts: tuple[int, ...]
    rounds: int
    """How many it was learned from."""
    plan: Plan
    stakes: Stakes
    temperatures: dict[str, Annotated[float, msgspec.Meta(gt=0)]]
    """How loosely each level below master follows the policy."""
    features: list[Annotated[int, msgspec.Meta(ge=0, lt=2**32)]]
    policy: bytes
    """Packed strips: the layers, and then its part of each feature's row."""
    critic: bytes
    """The same, or nothing if master doesn't search."""

    def __post_init__(self) -> None:
        policy, critic = (
            LAYER_STRIPS + sum(strips[kind_of(key)] for key in self.features)
            for strips in (POLICY_STRIPS, CRITIC_STRIPS)
        )
        if len(self.features) > MOST_FEATURES or policy + critic > MOST_STRIPS:
            raise ValueError("it has too many features")
        sizes = len(self.policy) / STRIP_BYTES, len(self.critic) / STRIP_BYTES
        if sizes not in ((policy, critic), (policy, 0)):
            raise ValueError("its networks don't fit its features")


def kind_of(key: int) -> int:
    return key & 3


def encode(weights: Weights) -> bytes:
    body = msgspec.msgpack.encode(weights)
    return _HEADING + sha256(body).digest() + body


def read(path: Path, game: AnyGame) -> Weights:
    """Raises Unavailable, which names the file and what is wrong with it."""
    try:
        with path.open("rb") as file:
            weights = _decode(file.read(MOST_BYTES + 1))
        _check_fit(weights, game)
    except OSError as error:
        raise Unavailable(f"{plain(str(path))} can't be read ({error.strerror})") from None
    except ValueError as error:
        raise Unavailable(f"{plain(str(path))} {error}") from None
    return weights


def _decode(data: bytes) -> Weights:
    if not data.startswith(_HEADING):
        raise ValueError("isn't version 1 of emptyseat's weights")
    body = data[len(_HEADING) + _DIGEST_BYTES :]
    if data != _HEADING + sha256(body).digest() + body:
        raise ValueError("is damaged, as its checksum is wrong")
    try:
        return msgspec.msgpack.decode(body, type=Weights)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"is damaged: {plain(str(error))}") from None


def _check_fit(weights: Weights, game: AnyGame) -> None:
    if weights.game != game.name:
        raise ValueError(f"is for another game, {quoted(weights.game)}")
    if weights.rules_version != game.rules_version:
        raise ValueError(
            f"is for version {weights.rules_version} of the rules, not {game.rules_version}"
        )
    if weights.deck != tuple(game.deck):
        raise ValueError("is for other rules, with another deck")
    for field in weights.plan.fields:
        if field.name not in game.view_type.__struct_fields__:
            raise ValueError(f"is for other rules, whose view had the field {quoted(field.name)}")
    if not set(weights.seat_counts) & set(game.seat_counts):
        raise ValueError(f"is for {either(weights.seat_counts)} seats, which the game doesn't take")


def either(counts: tuple[int, ...]) -> str:
    return " or ".join(map(str, counts))

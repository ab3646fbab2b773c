"""Seeds, commitments and shuffles, byte for byte as docs/dealing.md fixes them."""

import secrets
import struct
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

from emptyseat.errors import BadInput

__all__ = ["commitment", "new_seed", "seating", "shuffle", "table_salt"]

SEED_BYTES = 32
SALT_BYTES = 32
MAX_SEAT_SALT_BYTES = 64
MAX_SHUFFLE_SIZE = 4096
_WORD_VALUES = 1 << 32
MAX_SHUFFLE_NUMBER = _WORD_VALUES - 1


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def commitment(seed: bytes) -> bytes:
    return sha256(b"commit" + seed).digest()


def table_salt(seat_salts: Iterable[bytes]) -> bytes:
    """The salt of a match, from every seat's own in seat order."""
    return sha256(b"".join(bytes([len(salt)]) + salt for salt in seat_salts)).digest()


def shuffle(seed: bytes, salt: bytes, number: int, size: int) -> list[int]:
    """Shuffle `number` of a match: an order of `range(size)`."""
    words = _words(seed + salt + number.to_bytes(4))
    order = list(range(size))
    for i in range(size - 1, 0, -1):
        j = _below(i + 1, words)
        order[i], order[j] = order[j], order[i]
    return order


def seating(seed: bytes, seats: int) -> list[int]:
    """The lobby seat of the player who gets each seat. It comes from the seed alone."""
    return shuffle(seed, bytes(SALT_BYTES), MAX_SHUFFLE_NUMBER, seats)


def read_hex(text: str, name: str, *, least: int, most: int) -> bytes:
    """Bytes from hex. The error leaves the text out, as it may be a secret."""
    try:
        value = bytes.fromhex(text)
    except ValueError:
        raise BadInput(f"{name} is not hex: use pairs of 0-9 and a-f") from None
    if not least <= len(value) <= most:
        wanted = most if least == most else f"{least} to {most}"
        raise BadInput(f"{name} must be {wanted} bytes of hex, not {len(value)}")
    return value


def read_digest(text: str, name: str) -> bytes:
    """A seed, a commitment or a table's salt: all are 32 bytes."""
    return read_hex(text, name, least=SEED_BYTES, most=SEED_BYTES)


def read_seat_salt(text: str, name: str) -> bytes:
    return read_hex(text, name, least=0, most=MAX_SEAT_SALT_BYTES)


def _words(prefix: bytes) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", sha256(prefix + block.to_bytes(4)).digest())


def _below(n: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of n would favour the small answers.
    limit = _WORD_VALUES - _WORD_VALUES % n
    while (word := next(words)) >= limit:
        pass
    return word % n

"""The moves that a table acknowledged, held against its stored record."""

import zlib
from array import array
from collections.abc import Callable, Iterable, Sequence

_TEXT_BITS = 32


class Receipts:
    """The moves seen at one table, in eight bytes each: the turn, and a checksum of the text."""

    __slots__ = ("_announced", "_own")

    def __init__(self) -> None:
        self._announced = array("Q")
        self._own = array("Q")

    def announced(self, turn: int, public_move: str) -> None:
        self._announced.append(_receipt(turn, public_move))

    def acknowledged(self, turn: int, move: str) -> None:
        """Notes one of our own people's moves, which we know in full."""
        self._own.append(_receipt(turn, move))

    def count(self) -> int:
        return len(_turns([*self._announced, *self._own]))

    def lost(self, stored: Sequence[str], public: Callable[[str], str]) -> int:
        """How many turns have a receipt for a move that the record doesn't hold in that turn."""
        unmatched = set(self._own) - _receipts(stored)
        unmatched |= set(self._announced) - _receipts(map(public, stored))
        return len(_turns(unmatched))


def _receipt(turn: int, text: str) -> int:
    return turn << _TEXT_BITS | zlib.crc32(text.encode())


def _receipts(moves: Iterable[str]) -> set[int]:
    return {_receipt(turn, move) for turn, move in enumerate(moves)}


def _turns(receipts: Iterable[int]) -> set[int]:
    return {receipt >> _TEXT_BITS for receipt in receipts}

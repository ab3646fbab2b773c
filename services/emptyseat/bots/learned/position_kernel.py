# cython: initializedcheck=False, auto_pickle=False
"""A position as the network takes it: lists of the features that are true of it.

A feature is a name and a few numbers, such as `feature("held", card)`, and has a row of weights.
It is of one of four kinds:

    WHOLE    About the whole view.
    SUIT     About one suit. The suits share their rows, so a lesson in one holds in all.
    MOVE     About one legal move. Only the policy reads these.
    SECRET   What other seats know, by suit. Only the critic reads these, never from a real table.

Trained weights depend on every feature's name and meaning: changing one makes a new format.
"""

from collections import Counter

import cython

from emptyseat.bots.learned.memory import zeros

if not cython.compiled:  # Compiled, these come from the .pxd.
    WHOLE, SUIT, MOVE, SECRET, KINDS = range(5)
    SUITS, NO_SUIT, MOST_SEATS, MOST_MOVES = 8, 7, 16, 2048

    def _feature(name: str, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> int:
        """A hash of 32 bits."""
        key = 0
        for number in (*name.encode(), a, b, c, d):
            key = (key ^ number) * 0x9E3779B1 & 0xFFFFFFFF
            key ^= key >> 15
        return key

    feature = _feature

MOST_FEATURES = 1 << 14
SEAT_LIMIT = MOST_SEATS
# Features beyond these are left out. A board of 19 by 19 fits.
_MOST_IN_A_LIST = cython.declare(cython.int, 1023)
_MOST_OF_A_MOVE = cython.declare(cython.int, 254)
_LAST_SLOT = cython.declare(cython.uint, 2 * MOST_FEATURES - 1)


class Vocabulary:
    """Where each known feature's row of weights starts. A key's last two bits are its kind."""

    def __init__(self, *, shared: bool = False) -> None:
        self.slots = zeros("Q", _LAST_SLOT + 1, shared=shared)

    def put(self, key: cython.uint, row: cython.ushort) -> None:
        """Add a feature. The caller keeps to `MOST_FEATURES`, so there is always a free slot."""
        slot: cython.uint = key >> 2 & _LAST_SLOT
        while self.slots[slot]:
            slot = slot + 1 & _LAST_SLOT
        self.slots[slot] = cython.cast(cython.ulonglong, key) << 16 | row

    def find(self, key: cython.uint) -> cython.int:
        """The feature's row, or 0 if it has none."""
        slot: cython.uint = key >> 2 & _LAST_SLOT
        while self.slots[slot] and self.slots[slot] >> 16 != key:
            slot = slot + 1 & _LAST_SLOT
        return cython.cast(cython.int, self.slots[slot] & 0xFFFF)


class Position:
    """Gathers features, and writes their rows on a tape. Threads may not share one.

    A list on the tape is its length and then its rows. The tape has the WHOLE list, each suit's
    SUIT and SECRET lists, the number of moves, and each move's suit and list.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.unknown: Counter[int] | None = None
        """In training, counts the features that have no row yet."""
        self.lists = zeros("H", KINDS, SUITS, _MOST_IN_A_LIST + 1)
        view_size = (1 + 2 * SUITS) * (_MOST_IN_A_LIST + 1) + 1
        self.tape = zeros("H", view_size + MOST_MOVES * (_MOST_OF_A_MOVE + 2))
        self.clear()
        self.end_view()

    def written(self) -> bytes:
        return bytes(self.tape[: self.length])

    def clear(self) -> cython.void:
        kind: cython.int
        suit: cython.int
        for kind in range(KINDS):
            for suit in range(SUITS):
                self.lists[kind, suit, 0] = 0

    def add(self, kind: cython.int, suit: cython.int, key: cython.uint) -> cython.void:
        key = key >> 2 << 2 | kind
        row: cython.int = self.vocabulary.find(key)
        count: cython.int = self.lists[kind, suit, 0]
        if row and count < _MOST_IN_A_LIST:
            self.lists[kind, suit, 0] = count + 1
            self.lists[kind, suit, count + 1] = row
        elif not row and self.unknown is not None:
            self.unknown[key] += 1

    def whole(self, key: cython.uint) -> cython.void:
        self.add(WHOLE, NO_SUIT, key)

    def suit(self, suit: cython.int, key: cython.uint) -> cython.void:
        self.add(SUIT, suit, key)

    def move(self, key: cython.uint) -> cython.void:
        self.add(MOVE, NO_SUIT, key)

    def end_view(self) -> cython.void:
        """Start the tape afresh. Only moves may follow."""
        suit: cython.int
        self.length = 0
        self._write(WHOLE, NO_SUIT, _MOST_IN_A_LIST)
        for suit in range(SUITS):
            self._write(SUIT, suit, _MOST_IN_A_LIST)
            self._write(SECRET, suit, _MOST_IN_A_LIST)
        self.moves_at = self.length
        self.tape[self.moves_at] = 0
        self.length += 1

    def end_move(self, suit: cython.int) -> cython.void:
        """Close the features of one move, which concerns this suit."""
        if self.tape[self.moves_at] < MOST_MOVES:
            self.tape[self.moves_at] += 1
            self.tape[self.length] = suit
            self.length += 1
            self._write(MOVE, NO_SUIT, _MOST_OF_A_MOVE)

    def _write(self, kind: cython.int, suit: cython.int, most: cython.int) -> cython.void:
        i: cython.int
        count: cython.int = min(self.lists[kind, suit, 0], most)
        self.tape[self.length] = count
        for i in range(1, count + 1):
            self.tape[self.length + i] = self.lists[kind, suit, i]
        self.length += count + 1
        self.lists[kind, suit, 0] = 0

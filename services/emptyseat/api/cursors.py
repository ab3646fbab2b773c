"""Cursors: a place in a listing, as text that shows when it has been mistyped or mixed up."""

from dataclasses import dataclass
from zlib import crc32

from emptyseat.errors import BadInput, quoted

_VERSION = "1"


@dataclass(frozen=True)
class Cursors:
    """Writes and reads the cursors of one listing. A place is one or more whole numbers."""

    listing: str
    ranges: tuple[range, ...]
    """What each of a place's numbers may be."""

    def write(self, *place: int) -> str:
        text = ".".join([_VERSION, *(f"{number:x}" for number in place)])
        return f"{text}.{crc32(f'{self.listing} {text}'.encode()):08x}"

    def read(self, cursor: str) -> tuple[int, ...]:
        """The position that a cursor holds. Raises BadInput."""
        try:
            place = tuple(int(part, 16) for part in cursor.split(".")[1:-1])
            in_range = all(n in allowed for n, allowed in zip(place, self.ranges, strict=True))
            if in_range and self.write(*place) == cursor:
                return place
        except ValueError:
            pass
        raise BadInput(
            f"after: {quoted(cursor)} is not a cursor of {self.listing}; pass its `next`"
        )

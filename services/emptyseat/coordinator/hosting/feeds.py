"""Gathers tables' notes, and publishes each feed's in batches."""

import asyncio
from collections import defaultdict

import msgspec

from emptyseat.api.feed import Note, Notes, SaidNote
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus
from emptyseat.bus.requests import BUS_VERSION

_BATCH_SECONDS = 0.05
_NOTES_A_MESSAGE = 500
_BYTES_A_MESSAGE = 128 << 10


class Feeds:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._notes: defaultdict[str, list[Note]] = defaultdict(list)
        """The notes that wait for the next batch, by their feed's subject."""

    def tell(self, feed: str, note: Note) -> None:
        subject = subjects.chat_feed(feed) if isinstance(note, SaidNote) else subjects.feed(feed)
        self._notes[subject].append(note)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_BATCH_SECONDS)
            self.flush()

    def flush(self) -> None:
        while self._notes:
            subject, notes = self._notes.popitem()
            for start in range(0, len(notes), _NOTES_A_MESSAGE):
                self._publish(subject, notes[start : start + _NOTES_A_MESSAGE])

    def _publish(self, subject: str, notes: list[Note]) -> None:
        batch, half = msgspec.json.encode(Notes(BUS_VERSION, notes)), len(notes) // 2
        if half and len(batch) > min(_BYTES_A_MESSAGE, self._bus.client.max_payload):
            self._publish(subject, notes[:half])
            self._publish(subject, notes[half:])
        else:
            self._bus.publish(subject, batch)

"""Listens to a run's feed, through any outage, and hands each note to its table's watch."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from emptyseat.api.feed import Note
from emptyseat.client import Client
from emptyseat.tools.load.watch import Watch

_STRAY_SECONDS = 60


class Feed:
    def __init__(self, client: Client, name: str) -> None:
        self.connected = asyncio.Event()
        self.watches: dict[str, Watch] = {}
        self._client = client
        self._name = name
        # A table's first notes can overtake the answer that tells us its id.
        self._strays: OrderedDict[str, tuple[float, list[Note]]] = OrderedDict()

    async def listen(self) -> None:
        """Reads the feed for ever. Raises Refused or Unavailable if the first connection fails."""
        async with self._client.feed(self._name) as batches:
            self.connected.set()
            async for notes in batches:
                self._deliver(notes, time.monotonic())

    @contextmanager
    def delivering_to(self, watch: Watch) -> Iterator[None]:
        self.watches[watch.id] = watch
        _, early = self._strays.pop(watch.id, (0, []))
        for note in early:
            watch.hear(note)
        try:
            yield
        finally:
            del self.watches[watch.id]

    def _deliver(self, notes: list[Note], now: float) -> None:
        strays = self._strays
        for note in notes:
            if watch := self.watches.get(note.table):
                watch.hear(note)
            else:
                strays.setdefault(note.table, (now, []))[1].append(note)
        while strays and next(iter(strays.values()))[0] < now - _STRAY_SECONDS:
            strays.popitem(last=False)

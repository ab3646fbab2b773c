"""Decides when a table must be stored, and who is then sent an update.

No rule marks its change by hand. The table is compared with the one that was last given out to be
stored, so no change can be shown or acknowledged without its write.
"""

import math

import msgspec

from emptyseat.coordinator.table import messages
from emptyseat.coordinator.table.state import TableState
from emptyseat.coordinator.table.updates import public_update, updates

_encode = msgspec.json.Encoder().encode


class LastStored(msgspec.Struct):
    """The table as it was last stored."""

    data: bytes
    revision: int
    steps: int
    """How many moves and shuffles it had."""
    finished: bool
    listeners: list[int]


class Publisher:
    __slots__ = ("_show_at", "_state", "_to_show", "written")

    def __init__(self, state: TableState) -> None:
        self._state, stored = state, state.stored
        self.written = self._as_stored(_encode(stored))
        # The store may have gone back, and clients drop an update that is no newer than their last.
        # A table is written less than once a millisecond, so its age is above all that they saw.
        age_ms = int(1000 * (state.now - (stored.created_at or stored.stepped_at)))
        self.written.revision = max(stored.revision, age_ms)
        self._to_show: set[int] = set()
        """The channels that haven't been sent the latest write. They get it by `_show_at`."""
        self._show_at = math.inf

    @property
    def holding(self) -> bool:
        """Whether an update is being held back, since the dealer's answer would outdate it."""
        return self._show_at < math.inf

    def write_if_changed(self) -> bytes | None:
        """The table's next revision. The updates that tell of it go among the step's effects."""
        state, stored, before = self._state, self._state.stored, self.written
        with_news = stored.steps > before.steps
        if not with_news and _encode(stored) == before.data:
            return None
        stored.revision = max(stored.revision, before.revision + 1)
        data = _encode(stored)
        if len(data) > state.policy.most_bytes and not stored.over:
            state.close("too_large")
            data = _encode(stored)
        self.written = self._as_stored(data)
        if self.written.listeners or before.listeners or stored.watched or self._to_show:
            self._to_show.update(before.listeners)
            if with_news or not (stored.stage == "ending" or state.chance or stored.seating == []):
                self.show(with_news=with_news)
            else:
                self._show_at = min(self._show_at, state.now + state.policy.show_within_seconds)
        return data

    def show_what_is_due(self) -> float:
        """Sends an update that has been held for long enough. Returns when one next will be."""
        if self._state.now >= self._show_at:
            self.show()
        return self._show_at

    def show(self, *, with_news: bool = False) -> None:
        state = self._state
        if not state.stored.lobby:
            self._to_show.update(self.written.listeners)
        if self._to_show:
            state.effects.append(messages.Show(updates(state, self._to_show, with_news=with_news)))
        if state.stored.watched:
            state.effects.append(messages.ShowSpectators(public_update(state, with_news=with_news)))
        self._to_show.clear()
        self._show_at = math.inf

    def _as_stored(self, data: bytes) -> LastStored:
        stored = self._state.stored
        listeners = [
            number if seat.channel is None else seat.channel
            for number, seat in enumerate(stored.seats)
            # In a lobby, whoever comes has their update from `hello`.
            if seat and seat.stay and not (seat.status == "held" and stored.lobby)
        ]
        steps = stored.steps
        return LastStored(data, stored.revision, steps, stored.stage == "finished", listeners)

"""Notices a gateway that has died, since it can't say that its players were cut off."""

import math

from emptyseat.bus.subjects import GATEWAY_BEAT_SECONDS
from emptyseat.coordinator.table.messages import GatewaysChanged

SILENCE_SECONDS = 4 * GATEWAY_BEAT_SECONDS
_LONGEST_STEP = SILENCE_SECONDS / 3
"""The most silence that one check can count. Over a longer gap, it may be we who stood still."""


class GatewayWatch:
    def __init__(self) -> None:
        self._first_beats_by = math.inf
        self._reported_down = False
        self._heard: dict[str, float] = {}
        self._silences: dict[str, float] = {}
        """For how many seconds we have listened to each in vain."""
        self._checked_at = 0.0

    @property
    def all_down(self) -> bool:
        """Whether a table that starts now must be told that no gateway is up."""
        return self._reported_down and not self._heard

    def heard(self, gateway: str, now: float) -> None:
        self._heard[gateway], self._silences[gateway] = now, 0.0

    def excuse(self, now: float) -> None:
        """Counts every gateway as just heard, after a spell in which we couldn't hear."""
        for gateway in self._heard:
            self.heard(gateway, now)

    def changes(self, now: float) -> GatewaysChanged | None:
        """What the tables have yet to be told. Ask only when NATS has just answered us."""
        for name, at in self._heard.items():
            self._silences[name] += min(now - max(at, self._checked_at), _LONGEST_STEP)
        self._checked_at = now
        lost = {n: at for n, at in self._heard.items() if self._silences[n] > SILENCE_SECONDS}
        for name in lost:
            del self._heard[name], self._silences[name]
        self._first_beats_by = min(self._first_beats_by, now + GATEWAY_BEAT_SECONDS)
        were_down, down = self._reported_down, not self._heard and now > self._first_beats_by
        self._reported_down = down
        return GatewaysChanged(lost, down) if lost or were_down != down else None

"""Notices a gateway that has died, since it can't say that its players were cut off."""

from emptyseat.bus.subjects import GATEWAY_BEAT_SECONDS
from emptyseat.coordinator.table.messages import GatewaysChanged

SILENCE_SECONDS = 4 * GATEWAY_BEAT_SECONDS


class GatewayWatch:
    def __init__(self) -> None:
        self.all_down = False
        """As `changes` last reported it."""
        self._heard: dict[str, float] = {}

    def heard(self, gateway: str, now: float) -> None:
        self._heard[gateway] = now

    def excuse(self, now: float) -> None:
        """Counts every gateway as just heard, after a spell in which we couldn't hear."""
        self._heard = dict.fromkeys(self._heard, now)

    def changes(self, now: float) -> GatewaysChanged | None:
        """What the tables have yet to be told, if anything."""
        lost = {name: at for name, at in self._heard.items() if now - at > SILENCE_SECONDS}
        for name in lost:
            del self._heard[name]
        were_down, self.all_down = self.all_down, not self._heard
        return GatewaysChanged(lost, self.all_down) if lost or were_down != self.all_down else None

"""Notices a gateway that has died, since it can't say that its players were cut off."""

from emptyseat.bus.subjects import GATEWAY_BEAT_SECONDS
from emptyseat.coordinator.table.messages import GatewaysChanged

SILENCE_SECONDS = 4 * GATEWAY_BEAT_SECONDS


class GatewayWatch:
    def __init__(self) -> None:
        self._reported_down = False
        self._heard: dict[str, float] = {}

    @property
    def all_down(self) -> bool:
        """Whether a table that starts now must be told that no gateway is up."""
        return self._reported_down and not self._heard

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
        were_down, down = self._reported_down, not self._heard
        self._reported_down = down
        return GatewaysChanged(lost, down) if lost or were_down != down else None

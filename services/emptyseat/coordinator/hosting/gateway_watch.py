"""Notices a gateway that has died, since it can't say that its players were cut off."""

from emptyseat.bus.subjects import GATEWAY_BEAT_SECONDS

SILENCE_SECONDS = 4 * GATEWAY_BEAT_SECONDS


class Gateways:
    def __init__(self) -> None:
        self._heard: dict[str, float] = {}

    @property
    def all_down(self) -> bool:
        return not self._heard

    def heard(self, gateway: str, now: float) -> None:
        self._heard[gateway] = now

    def excuse(self, now: float) -> None:
        """We were the ones who couldn't hear."""
        self._heard = dict.fromkeys(self._heard, now)

    def newly_silent(self, now: float) -> dict[str, float]:
        """When each was last heard. Each is reported once."""
        silent = {name: at for name, at in self._heard.items() if now - at > SILENCE_SECONDS}
        for name in silent:
            del self._heard[name]
        return silent

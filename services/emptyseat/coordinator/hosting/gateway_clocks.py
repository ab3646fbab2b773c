"""Puts gateways' times on our own clock, so that hellos from two of them can be put in order."""

from collections import deque

_BEATS_KEPT = 10
_FORGET_AFTER_SECONDS = 600


class GatewayClocks:
    def __init__(self) -> None:
        self._beats: dict[str, deque[tuple[float, float]]] = {}
        """When each gateway's latest beats were sent, by its clock, and heard, by ours."""

    def note_beat(self, gateway: str, sent_at: float, now: float) -> None:
        if gateway not in self._beats:
            since = now - _FORGET_AFTER_SECONDS
            self._beats = {name: each for name, each in self._beats.items() if each[-1][1] > since}
        self._beats.setdefault(gateway, deque(maxlen=_BEATS_KEPT)).append((sent_at, now))

    def behind_by(self, gateway: str) -> float:
        """How many seconds a gateway's clock is behind ours, going by its quickest beat."""
        return min((heard - sent for sent, heard in self._beats.get(gateway, ())), default=0.0)

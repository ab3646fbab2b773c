"""The gateway's limits of time, size and rate."""

from collections import OrderedDict
from dataclasses import dataclass

from emptyseat.api.problems import Refused

WRONG_CODES_A_MINUTE = 10
ALL_WRONG_CODES_A_MINUTE = 1000
_GUESSERS_TO_REMEMBER = 10_000


@dataclass(frozen=True)
class Limits:
    """What a connection is allowed. They have no flags, and only tests change them."""

    hello_seconds: float = 10
    unproven: int = 1024
    """How many connections may stay past `grace_seconds` with neither a key nor a token."""
    grace_seconds: float = 3
    sweep_seconds: float = 0.25
    """How often those are looked over."""
    unsent_bytes: int = 1 << 20


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self._rate, self._burst = per_second, burst
        self._left, self._at = burst, now

    def spend(self, now: float) -> bool:
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def refund(self, count: int = 1) -> None:
        self._left += count


class Guesses:
    """Limits wrong invite codes, for each player and for all together."""

    def __init__(self, now: float) -> None:
        self._all = _a_minute(ALL_WRONG_CODES_A_MINUTE, now)
        self._players: OrderedDict[str, Allowance] = OrderedDict()

    def spend(self, player_id: str, now: float) -> None:
        """Before the look-up, so that guesses made all at once are counted too."""
        own = self._players.setdefault(player_id, _a_minute(WRONG_CODES_A_MINUTE, now))
        self._players.move_to_end(player_id)
        if len(self._players) > _GUESSERS_TO_REMEMBER:
            self._players.popitem(last=False)
        if not own.spend(now):
            raise Refused("too_many", f"over {WRONG_CODES_A_MINUTE} wrong invite codes a minute")
        if not self._all.spend(now):
            own.refund()
            raise Refused("too_many", "too many wrong invite codes, from all players together")

    def refund(self, player_id: str) -> None:
        """The code wasn't wrong."""
        self._all.refund()
        if player_id in self._players:
            self._players[player_id].refund()


def _a_minute(count: int, now: float) -> Allowance:
    return Allowance(count / 60, count, now)

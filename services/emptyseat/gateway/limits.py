"""The gateway's limits of time, size and rate."""

from collections import OrderedDict
from dataclasses import dataclass

from emptyseat.api.problems import Refused
from emptyseat.api.seat import LINGER_SECONDS

MAX_REQUESTS_IN_FLIGHT = 4096
WRONG_CODES_A_MINUTE = 10
ALL_WRONG_CODES_A_MINUTE = 1000
RESERVED_CODES_AN_HOUR = 3
ALL_RESERVED_CODES_AN_HOUR = 30_000
# More than it takes to empty the reserve, so being forgotten gains a guesser nothing.
_GUESSERS_TO_REMEMBER = 20_000


@dataclass(frozen=True)
class Limits:
    """The times and sizes that a connection is allowed. They have no flags."""

    hello_seconds: float = 10
    ping_seconds: float = 10
    quiet_seconds: float = 10
    """How long a seat may hear nothing before it asks, since NATS may lose an update."""
    linger_seconds: float = LINGER_SECONDS
    reuse_seconds: float = 1
    """How long a table's answer to one spectator also serves those who come after."""
    unproven: int = MAX_REQUESTS_IN_FLIGHT
    """How many connections may stay past `grace_seconds` with neither a key nor a token.

    A studio's look the same until they are read, so its largest burst must fit.
    """
    grace_seconds: float = 3
    sweep_seconds: float = 0.25
    """How often the unproven connections are checked."""
    unsent_bytes: int = 1 << 20


class TokenBucket:
    """A limit of rate that allows a burst."""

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


class InviteLimiter:
    """Limits wrong invite codes, for each player and for all together.

    Once guessers have spent the shared allowance, each player still has a few tries from a reserve.
    """

    def __init__(self, now: float) -> None:
        self._all = _every(60, ALL_WRONG_CODES_A_MINUTE, now)
        self._reserve = _every(3600, ALL_RESERVED_CODES_AN_HOUR, now)
        self._players: OrderedDict[str, tuple[TokenBucket, TokenBucket]] = OrderedDict()

    def spend(self, player_id: str, now: float) -> list[TokenBucket]:
        """Charges for a code before its look-up. Returns what to refund unless it proves wrong."""
        own, own_reserve = self._players.setdefault(
            player_id,
            (_every(60, WRONG_CODES_A_MINUTE, now), _every(3600, RESERVED_CODES_AN_HOUR, now)),
        )
        self._players.move_to_end(player_id)
        if len(self._players) > _GUESSERS_TO_REMEMBER:
            self._players.popitem(last=False)
        if not own.spend(now):
            raise Refused("too_many", f"over {WRONG_CODES_A_MINUTE} wrong invite codes a minute")
        if self._all.spend(now):
            return [own, self._all]
        if own_reserve.spend(now):
            if self._reserve.spend(now):
                return [own, own_reserve, self._reserve]
            own_reserve.refund()
        own.refund()
        raise Refused("too_many", "too many wrong invite codes, from all players together")


def _every(seconds: float, count: int, now: float) -> TokenBucket:
    return TokenBucket(count / seconds, count, now)

"""What a seat's token may send. It is counted by seat, so a new socket or ticket gains nothing."""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from emptyseat.api import seat as api
from emptyseat.api.problems import Refused
from emptyseat.bus.requests import Claim
from emptyseat.gateway.limits import TokenBucket

Place = tuple[str, Claim]
"""A table's id, and one person's stay at it."""
_EARNED_BY_A_MOVE = 2
"""Messages, and as many hints. The game itself limits moves, so quick play is never refused."""
_REFILL_SECONDS = 30
"""After so long every bucket is full, and so as good as a new one."""


class Allowance:
    __slots__ = ("_paid_for_turn", "chat", "hellos", "hints", "messages")

    def __init__(self, now: float) -> None:
        self.messages = TokenBucket(api.MESSAGES_A_SECOND, api.MESSAGE_BURST, now)
        self.chat = TokenBucket(api.SAYS_A_SECOND, api.SAY_BURST, now)
        self.hints = TokenBucket(api.HINTS_A_SECOND, api.HINT_BURST, now)
        self.hellos = TokenBucket(api.HELLOS_A_SECOND, api.HELLO_BURST, now)
        self._paid_for_turn = -1

    def reward_move(self, turn: int) -> None:
        """Gives back what a stored move took, unless it is a repeat."""
        if turn > self._paid_for_turn:
            self._paid_for_turn = turn
            self.messages.refund(_EARNED_BY_A_MOVE)
            self.hints.refund(_EARNED_BY_A_MOVE)


class Allowances:
    """The allowances of the seats that have a socket here, or lately had one."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._allowances: dict[Place, Allowance] = {}
        self._sockets: Counter[Place] = Counter()
        self._unused_since: OrderedDict[Place, float] = OrderedDict()

    def __len__(self) -> int:
        return len(self._allowances)

    @contextmanager
    def for_socket(self, place: Place) -> Iterator[Allowance]:
        """Charges for a hello, and keeps the allowance while its socket is open. Raises Refused."""
        self._forget_refilled(now := self._clock())
        allowance = self._allowances.setdefault(place, Allowance(now))
        if not allowance.hellos.spend(now):
            # After any other code a client gives up, and a bad network alone can bring it here.
            raise Refused("unavailable", f"over the limit of {api.HELLOS_A_SECOND} hello a second")
        self._sockets[place] += 1
        self._unused_since.pop(place, None)
        try:
            yield allowance
        finally:
            self._sockets[place] -= 1
            if not self._sockets[place]:
                del self._sockets[place]
                self._unused_since[place] = self._clock()

    def _forget_refilled(self, now: float) -> None:
        while self._unused_since:
            place, since = next(iter(self._unused_since.items()))
            if now - since < _REFILL_SECONDS:
                return
            del self._unused_since[place], self._allowances[place]

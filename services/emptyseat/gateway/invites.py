"""Finds an invite code's table: among the lobbies that we have lately seen, or by asking."""

import time
from collections import OrderedDict

from emptyseat.api.problems import Refused
from emptyseat.api.tables import Invitation, TableInfo
from emptyseat.bus import subjects
from emptyseat.bus.coordinator_client import CoordinatorClient
from emptyseat.bus.requests import FindInvite
from emptyseat.gateway.limits import InviteLimiter

# A code stays its table's for half an hour after the lobby has closed, so this can't be stale.
_REMEMBER_SECONDS = 300
_MOST_REMEMBERED = 10_000


class Invites:
    def __init__(self, coordinators: CoordinatorClient) -> None:
        self._coordinators = coordinators
        self._limiter = InviteLimiter(time.monotonic())
        self._seen: OrderedDict[str, tuple[str, float]] = OrderedDict()
        """Each code's table, and until when to trust that."""

    def remember(self, table: TableInfo) -> None:
        if table.code is not None:
            self._seen[table.code] = table.id, time.monotonic() + _REMEMBER_SECONDS
            if len(self._seen) > _MOST_REMEMBERED:
                self._seen.popitem(last=False)

    async def find(self, invitation: Invitation) -> str:
        """The id of the code's table. A wrong code counts against the player. Raises Refused."""
        code, now = invitation.code, time.monotonic()
        refunds = self._limiter.spend(invitation.player.id, now)
        try:
            if (seen := self._seen.get(code)) and now < seen[1]:
                return seen[0]
            return await self._coordinators.ask(subjects.key_for(code), FindInvite(code), str)
        except Refused as refused:
            if refused.code == "not_found":
                refunds.clear()
            raise
        finally:
            for bucket in refunds:
                bucket.refund()

"""Who owns which shard: one small record that every coordinator rewrites in turn.

It is only a hint. The fence against two owners is the compare-and-set on each table.
"""

from collections import Counter

import msgspec

from emptyseat.bus.subjects import SHARDS

ROSTER_VERSION = 1
BEAT_SECONDS = 0.5
LEASE_SECONDS = 4.0


class Member(msgspec.Struct):
    beat: int = 0
    leaving: bool = False


class Roster(msgspec.Struct):
    version: int = ROSTER_VERSION
    members: dict[str, Member] = {}
    owners: list[str | None] = msgspec.field(default_factory=lambda: [None] * SHARDS)

    def shards_of(self, member: str) -> set[int]:
        return {shard for shard, owner in enumerate(self.owners) if owner == member}

    def remove(self, member: str) -> None:
        self.members.pop(member, None)
        self.owners = [None if owner == member else owner for owner in self.owners]

    def adopt_orphans(self) -> None:
        for shard, owner in enumerate(self.owners):
            if owner not in self.members:
                self.owners[shard] = self._poorest()

    def heir(self, member: str) -> str | None:
        """Who should get one of this member's shards now, if anyone."""
        poorest, owned = self._poorest(), Counter(self.owners)
        if poorest is None or not owned[member]:
            return None
        return (
            poorest if self.members[member].leaving or owned[member] > owned[poorest] + 1 else None
        )

    def _poorest(self) -> str | None:
        owned = Counter(self.owners)
        staying = [name for name, member in self.members.items() if not member.leaving]
        return min(staying, key=lambda name: (owned[name], name), default=None)


class Pulses:
    """Judges others by our own clock, so that no two machines need agree on the time."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[int, float]] = {}
        self._looked_at = 0.0

    def dead(self, roster: Roster, now: float) -> list[str]:
        # While we couldn't read the roster, perhaps nobody could write it.
        known = self._seen if now - self._looked_at < LEASE_SECONDS / 2 else {}
        self._looked_at = now
        self._seen = {
            name: seen
            if (seen := known.get(name)) and seen[0] == member.beat
            else (member.beat, now)
            for name, member in roster.members.items()
        }
        return [name for name, (_, since) in self._seen.items() if now - since > LEASE_SECONDS]


class Lease:
    """Runs out here no later than it does in anyone else's eyes."""

    __slots__ = ("until",)

    def __init__(self) -> None:
        self.until = 0.0

    def renew(self, asked_at: float) -> None:
        self.until = asked_at + LEASE_SECONDS

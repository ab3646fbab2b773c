"""Who owns which shard: one small record that every coordinator rewrites in turn.

It is only a hint. The fence against two owners is the compare-and-set on each table.
"""

import math
from collections import Counter
from collections.abc import Mapping

import msgspec

from emptyseat.api.problems import Versioned, read_stored
from emptyseat.bus.subjects import SHARDS
from emptyseat.coordinator.cluster.lease import ClusterTimings

ROSTER_VERSION = 2
"""The roster's format. Coordinators that read only version 1 get no lease beside ours."""


class Member(msgspec.Struct):
    beat: int = 0
    leaving: bool = False
    table_version: int = 0
    """The version of the tables that it writes."""


class Roster(Versioned):
    version: int = ROSTER_VERSION
    members: dict[str, Member] = msgspec.field(default_factory=dict)
    owners: list[str | None] = msgspec.field(default_factory=lambda: [None] * SHARDS)
    table_versions: list[int] = msgspec.field(default_factory=lambda: [0] * SHARDS)
    """The newest version that each shard's tables may have. No older coordinator is given it."""
    adopted: set[int] = msgspec.field(default_factory=set)
    """The shards whose owner found them abandoned, and wasn't handed them."""

    def shards_of(self, member: str) -> set[int]:
        return {shard for shard, owner in enumerate(self.owners) if owner == member}

    def beats(self) -> dict[str, int]:
        return {name: member.beat for name, member in self.members.items()}

    def give(self, shard: int, giver: str, heir: str) -> None:
        """Passes a shard on, allowing for either side to have gone since they agreed."""
        if self.owners[shard] == giver:
            self._assign(shard, heir if heir in self._able(shard) else None)
            self.adopted.discard(shard)

    def remove(self, member: str) -> None:
        self.members.pop(member, None)
        self.owners = [None if owner == member else owner for owner in self.owners]

    def adopt_orphans(self) -> None:
        for shard, owner in enumerate(self.owners):
            if owner not in self.members:
                self._assign(shard, self._least_loaded(self._able(shard)))
                self.adopted.add(shard)

    def heir(self, member: str) -> str | None:
        """Who should get one of this member's shards now, if anyone."""
        ours, owned = self.members.get(member), Counter(self.owners)
        least = self._least_loaded(self._staying(ours.table_version)) if ours else None
        if least is None or not owned[member]:
            return None
        if self.members[member].leaving:
            return least
        # One that gave more than this would have to be given some back.
        above_its_share = owned[member] > math.ceil(SHARDS / len(self._staying(0)))
        has_spare = above_its_share or owned[member] == max(owned.values())
        return least if has_spare and owned[member] > owned[least] + 1 else None

    def _assign(self, shard: int, owner: str | None) -> None:
        self.owners[shard] = owner
        if owner:
            self.table_versions[shard] = self.members[owner].table_version

    def _least_loaded(self, names: list[str]) -> str | None:
        owned = Counter(self.owners)
        return min(names, key=lambda name: (owned[name], name), default=None)

    def _able(self, shard: int) -> list[str]:
        return self._staying(self.table_versions[shard])

    def _staying(self, table_version: int) -> list[str]:
        """The members that aren't leaving, and can read tables of this version."""
        members = self.members.items()
        return [name for name, m in members if not m.leaving and m.table_version >= table_version]


def read_roster(value: bytes) -> Roster | None:
    """The stored roster, or None if it is corrupt or a newer release's."""
    roster = read_stored(value, Roster, ROSTER_VERSION) or read_stored(value, Roster, 1)
    if roster is None or not len(roster.owners) == len(roster.table_versions) == SHARDS:
        return None
    return msgspec.structs.replace(roster, version=ROSTER_VERSION)


class FailureDetector:
    """Finds who has stopped beating, by our own clock, so no two machines need agree on it."""

    def __init__(self, timings: ClusterTimings) -> None:
        self._timings = timings
        self._seen: dict[str, tuple[int, float]] = {}
        self._looked_at = 0.0

    def observe(self, beats: Mapping[str, int], now: float) -> None:
        """Notes everyone's count, at a moment when they could have raised it."""
        self._seen, self._looked_at = self._still_since(beats, now), now

    def stopped(self, beats: Mapping[str, int], now: float) -> list[str]:
        """The members whose beats have stood still for too long while we watched."""
        still, limit = self._still_since(beats, now), self._timings.dead_after_seconds
        return [name for name, (_, since) in still.items() if now - since > limit]

    def _still_since(self, beats: Mapping[str, int], now: float) -> dict[str, tuple[int, float]]:
        # While we couldn't write the roster, perhaps nobody could.
        known = self._seen if now - self._looked_at < self._timings.blind_seconds else {}
        return {
            name: seen if (seen := known.get(name)) and seen[0] == beat else (beat, now)
            for name, beat in beats.items()
        }

from collections import Counter

import pytest

from emptyseat.bus.subjects import SHARDS
from emptyseat.coordinator.cluster.lease import ClusterTimings
from emptyseat.coordinator.cluster.roster import (
    FailureDetector,
    Member,
    Roster,
    read_roster,
)

TIMINGS = ClusterTimings()


def roster_of(names):
    roster = Roster(members={name: Member() for name in names})
    roster.adopt_orphans()
    return roster


def settle(roster):
    """Makes every handover that is due, and counts them."""
    handovers = 0
    while giver := next(filter(roster.heir, roster.members), None):
        roster.give(min(roster.shards_of(giver)), giver, roster.heir(giver))
        handovers += 1
    return handovers


def watch(detector, beats_at, until):
    """When someone is first taken for dead, and who."""
    for step in range(int(until / TIMINGS.beat_seconds)):
        now = step * TIMINGS.beat_seconds
        if stopped := detector.stopped(beats_at(step), now):
            return now, stopped
        detector.observe(beats_at(step), now)
    return None


@pytest.mark.parametrize("count", [1, 2, 3, 7, 64, 70])
def test_a_newcomer_gets_its_share_and_no_other_shard_moves(count):
    roster = roster_of(map(str, range(count)))
    roster.members["new"] = Member()
    handovers = settle(roster)
    owned = [len(roster.shards_of(name)) for name in roster.members]
    assert sum(owned) == SHARDS
    assert max(owned) - min(owned) <= 1
    assert handovers == len(roster.shards_of("new"))


def test_a_dead_members_shards_are_shared_out_and_the_rest_stay_put():
    roster = roster_of("abc")
    kept = roster.shards_of("a")
    roster.remove("c")
    roster.adopt_orphans()
    assert Counter(roster.owners) == {"a": 32, "b": 32}
    assert kept < roster.shards_of("a")


def test_one_that_is_leaving_gives_everything_and_gets_nothing():
    roster = roster_of("abc")
    roster.members["a"].leaving = True
    roster.remove("c")
    roster.adopt_orphans()
    settle(roster)
    assert Counter(roster.owners) == {"b": SHARDS}


def test_the_last_to_leave_has_no_heir():
    roster = roster_of("ab")
    roster.members["a"].leaving = roster.members["b"].leaving = True
    assert roster.heir("a") is None


def test_a_handover_to_one_that_has_begun_to_leave_goes_to_another():
    roster = roster_of("abc")
    shard = min(roster.shards_of("a"))
    roster.members["a"].leaving = roster.members["b"].leaving = True
    roster.give(shard, "a", "b")
    roster.adopt_orphans()
    assert roster.owners[shard] == "c"


def test_nobody_can_give_away_anothers_shard():
    roster = roster_of("abc")
    shard = min(roster.shards_of("a"))
    roster.give(shard, "b", "c")
    assert roster.owners[shard] == "a"


def test_a_silent_member_is_dead_only_after_its_own_lease_has_run_out():
    when, who = watch(FailureDetector(TIMINGS), lambda step: {"alive": step, "silent": 1}, until=60)
    assert who == ["silent"]
    assert TIMINGS.lease_seconds < when <= TIMINGS.dead_after_seconds + TIMINGS.beat_seconds


def test_silence_during_our_own_outage_counts_against_nobody():
    detector = FailureDetector(TIMINGS)
    detector.observe({"other": 1}, now=0)
    assert detector.stopped({"other": 1}, now=60) == []


def test_silence_while_we_can_read_the_roster_and_not_write_it_counts_against_nobody():
    detector = FailureDetector(TIMINGS)
    detector.observe({"other": 1}, now=0)
    assert not any(detector.stopped({"other": 1}, now=second) for second in range(60))


@pytest.mark.parametrize("value", [b"", b"\xff", b"[]", b'{"version": 3}', b'{"owners": []}'])
def test_a_corrupt_or_newer_roster_is_not_read(value):
    assert read_roster(value) is None


def mixed_roster():
    """An older coordinator has every shard, and a newer one has just joined."""
    roster = Roster(members={"old": Member(table_version=3)})
    roster.adopt_orphans()
    roster.members["new"] = Member(table_version=4)
    return roster


def test_an_upgrade_rolls_with_no_shard_going_back_to_an_older_coordinator():
    roster = mixed_roster()
    settle(roster)
    upgraded = roster.shards_of("new")
    roster.members["older"] = Member(table_version=3)
    settle(roster)
    assert roster.shards_of("new") >= upgraded != set()
    roster.members["new"].leaving = True
    assert roster.heir("new") is None


def test_a_newer_coordinators_shards_wait_for_another_as_new():
    roster = mixed_roster()
    settle(roster)
    upgraded = roster.shards_of("new")
    roster.remove("new")
    roster.adopt_orphans()
    assert {shard for shard, owner in enumerate(roster.owners) if owner is None} == upgraded
    roster.members["next"] = Member(table_version=4)
    roster.adopt_orphans()
    assert roster.shards_of("next") == upgraded


def test_the_roster_tells_a_shard_that_was_handed_over_from_one_that_was_abandoned():
    roster = mixed_roster()
    settle(roster)
    assert roster.adopted == roster.shards_of("old")

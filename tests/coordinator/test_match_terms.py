"""Quick match's windows, parties and bots' names, with no bus and no real time."""

from datetime import UTC, datetime

import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import Player, QuickMatch
from emptyseat.bus.requests import EndSearch, JoinMatch
from emptyseat.coordinator.players.match_terms import check_terms, own_table, search_for
from emptyseat.coordinator.players.pools import OpenTable, Pools
from emptyseat.errors import BadInput
from tests.coordinator.room import START, Room


def players(ids, rating=1000):
    return [Player(id=each, name=each, rating=rating) for each in ids]


def asked(ids="a", rating=1000, game="euchre", **more):
    player, *party = players(ids, rating)
    return QuickMatch(game=game, player=player, party=party, **more)


def room_for(request):
    return Room(create=own_table(request))


def pool_with(*requests, pools=None, name="t", opened_at=0, bots_at=10):
    """Pools with a table in which they have all reserved seats."""
    pools = pools or Pools()
    table = OpenTable(name, search_for(requests[0], ""), opened_at, bots_at, [0, 1, 2, 3])
    pools.add(table, opened_at)
    for each in requests:
        pools.reserve(table, each, search_for(each, ""))
    return pools


def chosen(pools, request, now=1):
    table = pools.choose(request, search_for(request, ""), now)
    return table and table.id


@pytest.mark.parametrize(
    ("waiting", "coming", "apart", "after", "meet"),
    [
        ((100, 100), (100, 100), 100, 0, True),
        ((100, 100), (100, 100), 101, 9.9, False),
        ((100, 400), (100, 400), 250, 4.9, False),
        ((100, 400), (100, 400), 250, 5.1, True),
        ((100, 400), (100, 400), 401, 9.9, False),
        ((100, 400), (100, 100), 250, 9, False),
        ((100, 100), (400, 400), 250, 9, False),
    ],
)
def test_a_window_widens_over_the_wait_and_both_must_allow(waiting, coming, apart, after, meet):
    pool = pool_with(asked(rating_window=waiting))
    newcomer = asked("b", 1000 + apart, rating_window=coming)
    assert bool(chosen(pool, newcomer, after)) == meet


@pytest.mark.parametrize(("waiting", "room"), [(["a"], True), (["ab"], True), (["a", "b"], False)])
def test_a_pair_is_sent_only_to_a_lobby_with_a_whole_side_free(waiting, room):
    assert bool(chosen(pool_with(*map(asked, waiting)), asked("yz"))) == room


@pytest.mark.parametrize(
    ("theirs", "ours", "meet"), [("x", "y", True), ("d", "", False), ("", "b", False)]
)
@pytest.mark.parametrize("bots_at", [10, None])
def test_parties_keep_apart_if_either_avoids_one_of_the_other(theirs, ours, meet, bots_at):
    pools = pool_with(asked("ab", avoid=[*theirs]), bots_at=bots_at)
    assert bool(chosen(pools, asked("cd", avoid=[*ours]))) == meet


def test_the_longest_waiting_table_comes_first_and_then_the_newest_running():
    pools = Pools()
    for name, opened_at, bots_at in [("a", 0, None), ("b", 1, None), ("c", 2, 5), ("d", 3, 6)]:
        pool_with(asked(name), pools=pools, name=name, opened_at=opened_at, bots_at=bots_at)
    assert [chosen(pools, asked("z"), now) for now in (4, 5, 6, 3602)] == ["c", "d", "b", None]
    assert not pools.tables


def test_a_table_refuses_a_party_that_was_sent_to_other_company():
    room = room_for(asked("a"))
    room.ask(JoinMatch(players("b"), company=["a"]))
    with pytest.raises(Refused, match="someone else"):
        room.ask(JoinMatch(players("c"), company=["a"]))


def test_a_new_search_ends_a_drop_ins_wait_but_not_a_match():
    room = Room.playing(people=1, drop_in=True)
    channel = room.join("new")
    room.connect(channel)
    for player_id in ("p0", "new"):
        room.ask(EndSearch(player_id))
    assert (room.status(0), room.stored.seat(channel).outcome) == ("present", "void")
    with pytest.raises(Refused, match="searched for another match"):
        room.say(channel, says.Ready())


@pytest.mark.parametrize(
    ("request_", "seats", "reason"),
    [
        (asked(rating_window=(400, 100)), 4, "can't narrow"),
        (asked("aba", game="thulla"), 4, "twice"),
        (asked("abcde", game="thulla"), 4, "too many for the table's 4 seats"),
        (asked("abc"), 4, "too many to be partners"),
        (asked("ab", game="carrom"), 2, "too many to be partners"),
    ],
)
def test_terms_that_no_table_could_take_are_refused(request_, seats, reason):
    with pytest.raises(BadInput, match=reason):
        check_terms(request_, seats)


def test_pairs_sit_as_partners_all_together_or_not_at_all():
    room = room_for(asked("ab", pool="gold"))
    with pytest.raises(Refused, match="already waiting"):
        room.ask(JoinMatch(players("bc")))
    for _ in range(2):
        assert room.ask(JoinMatch(players("cd"))).seats == [1, 3]
    assert ([seat.player_id for seat in room.stored.seats], room.stored.origin.pool) == (
        [*"acbd"],
        "gold",
    )
    room = room_for(asked("a"))
    room.ask(JoinMatch(players("b")))
    with pytest.raises(Refused, match="every seat is taken"):
        room.ask(JoinMatch(players("cd")))
    assert room.stored.seats.count(None) == 2


def test_two_who_wait_as_opponents_are_not_admitted_as_a_party():
    room = room_for(asked("a"))
    room.ask(JoinMatch(players("b")))
    with pytest.raises(Refused, match="already waiting"):
        room.ask(JoinMatch(players("ab")))


def test_someone_who_overtakes_a_pair_leaves_its_reserved_side_free():
    room = room_for(asked("a"))
    assert room.ask(JoinMatch(players("d"), [2])).seats == [2]
    assert room.ask(JoinMatch(players("bc"), [1, 3])).seats == [1, 3]


def test_in_a_game_without_sides_a_party_gets_bots_at_once():
    room = room_for(asked("ab", game="thulla"))
    assert [seat.info().name for seat in room.stored.seats] == ["a", "b", "Hard bot", "Hard bot 2"]


def test_bots_draw_different_names_that_no_person_has_and_stay_marked():
    room = room_for(asked("a", game="thulla", bot_names=["A", "Meera", "meera", "Omar"]))
    assert room.connect(0).table.bots_at == datetime.fromtimestamp(START + 10, UTC)
    room.wait(10)
    table = room.connect(0).table
    assert sorted(seat.name.lower() for seat in table.seats[1:]) == ["hard bot", "meera", "omar"]
    assert (table.bots_at, {seat.bot for seat in table.seats[1:]}) == (None, {"hard"})

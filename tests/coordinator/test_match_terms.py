"""Quick match's windows, parties and bots' names, with no bus and no real time."""

from datetime import UTC, datetime

import pytest

from emptyseat.api.problems import Refused
from emptyseat.api.tables import Player, QuickMatch
from emptyseat.bus.requests import JoinMatch
from emptyseat.coordinator.players.match_pool import Party, Pool
from emptyseat.coordinator.players.match_terms import check_terms, own_table
from emptyseat.coordinator.table.lobby.creation import normal_order
from emptyseat.errors import BadInput
from emptyseat.games import find_game
from tests.coordinator.room import START, Room


def players(ids, rating=1000):
    return [Player(id=each, name=each, rating=rating) for each in ids]


def asked(ids="a", rating=1000, game="euchre", **more):
    player, *party = players(ids, rating)
    return QuickMatch(game=game, player=player, party=party, **more)


def room_for(request):
    return Room(create=own_table(request, normal_order(request)))


def pool_with(*requests):
    """One lobby, opened at time 0, which they have all reserved seats in."""
    pool, (first, *others) = Pool(4, find_game("euchre").side), map(Party.of, requests)
    lobby = pool.new_lobby("t", first, 0)
    for party in (first, *others):
        with pool.reserve(lobby, party, 0):
            pass
    return pool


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
    newcomer = Party.of(asked("b", 1000 + apart, rating_window=coming))
    assert bool(pool.choose(newcomer, after)) == meet


@pytest.mark.parametrize(("waiting", "room"), [(["a"], True), (["ab"], True), (["a", "b"], False)])
def test_a_pair_is_sent_only_to_a_lobby_with_a_whole_side_free(waiting, room):
    assert bool(pool_with(*map(asked, waiting)).choose(Party.of(asked("yz")), 1)) == room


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

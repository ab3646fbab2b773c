"""`rated:N` at tables, and quick match's `rated_bots`."""

from functools import partial

import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.bus.requests import Close, PlanRematch
from emptyseat.client import NewTable, Player, TableSettings
from tests.coordinator.room import READY, Room
from tests.coordinator.test_match_terms import asked, room_for
from tests.rig import bot_table, finished_record

OUT_OF_RANGE = "the rating '1601' must be a whole number from 800 to 1600, as in rated:1200"


def filled(rating, **more):
    room = room_for(asked(rating=rating, rated_bots=True, **more))
    room.connect(0)
    room.wait(10)
    return room


@pytest.mark.parametrize(
    ("rating", "least", "most"), [(0, 800, 800), (1300, 1180, 1420), (2400, 1600, 1600)]
)
def test_each_bot_plays_at_the_rating_that_it_shows_within_the_scale(rating, least, most):
    bots = filled(rating).connect(0).table.seats[1:]
    for seat in bots:
        assert least <= seat.rating <= most
        assert seat.bot == f"rated:{seat.rating}"
        assert seat.name.startswith(f"{seat.rating}-rated bot")
    assert len({seat.name for seat in bots}) == 3


def test_a_rated_bot_takes_the_seat_of_someone_who_skips_the_rematch():
    old = filled(1300, ids="ab")
    old.connect(2)
    old.wait(READY)
    skipped = old.stored.seat_of("a")
    old.say(0, says.Leave())
    old.ask(Close())
    new = Room(create=old.ask(PlanRematch()))
    new.wait(1)
    assert new.stored.seat(skipped).bot.startswith("rated:")


def test_the_host_may_add_any_rating_on_the_scale():
    room = Room(people=1)
    with pytest.raises(Refused, match=OUT_OF_RANGE):
        room.say(0, says.AddBot(bot="rated:1601"))
    room.say(0, says.AddBot(bot="rated:1600"))
    assert room.stored.seat(1).info().rating == 1600


def test_a_hint_comes_from_the_stand_in_s_rating():
    room = Room.playing(hints=True, stand_in="rated:1450")
    hint = room.say(0, says.AskHint())
    assert (hint.level.name, hint.request.character) == ("rated", "1450")


async def test_all_ratings_share_one_subject_and_one_label(rig):
    client = await rig.everything()
    table = (await client.create_table(bot_table("rated:800", "rated:975", "rated:1333"))).table
    assert [seat.rating for seat in table.seats] == [800, 975, 1333]
    assert not (await finished_record(client, table.id)).forced
    total = partial(rig.readings().total, "emptyseat_worker_requests_total")
    assert total(level="rated", outcome="answered") == total() > 0


async def test_a_table_is_refused_a_rating_out_of_range(rig):
    client = await rig.everything(games=())
    as_stand_in = NewTable(
        game="euchre", host=Player(id="a"), settings=TableSettings(stand_in="rated:1601")
    )
    for order in (bot_table("easy", "easy", "rated:1601"), as_stand_in):
        with pytest.raises(Refused, match=OUT_OF_RANGE):
            await client.create_table(order)


async def test_only_players_who_agree_on_rated_bots_meet(rig):
    client = await rig.everything(games=())
    wishes = {"a": True, "b": False, "c": True}
    a, b, c = [
        (await client.quick_match(asked(name, rated_bots=wish))).table.id
        for name, wish in wishes.items()
    ]
    assert a == c != b

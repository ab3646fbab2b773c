import asyncio

import pytest

from emptyseat.client import Client, Player
from emptyseat.errors import BadInput
from tests.gateway.people import friends, refusal, token

NOT_UTF_8 = b"\xff".decode(errors="surrogateescape")  # As it comes from a command line.


async def test_text_that_is_not_utf_8_is_refused_by_name(rig):
    await rig.gateway()
    client = await rig.client()
    assert (await refusal(client.record(NOT_UTF_8))).code == "not_found"
    with pytest.raises(BadInput, match="not UTF-8"):
        await client.join(NOT_UTF_8, Player(id="ann"))


async def test_a_move_too_large_for_the_gateway_is_refused_and_the_seat_goes_on(rig):
    client = await rig.everything(games=())
    async with (
        asyncio.timeout(20),
        client.seat(token(await client.create_table(friends()))) as seat,
    ):
        assert (await refusal(seat.move(0, "A" * (64 << 10)))).code == "too_large"
        await seat.ready()


async def test_a_seat_may_type_words_and_is_told_the_rule_that_a_move_breaks(rig):
    client = await rig.everything(games=())
    options = {"dealer": 3, "canadian_loner": False, "defend_alone": True}
    seated = await client.create_table(friends(bots=3, options=options))
    async with asyncio.timeout(20), client.seat(token(seated)) as seat:
        await seat.ready()
        view = await anext(each.view async for each in seat if each.view and each.view["legal"])
        refused = await refusal(seat.move(0, "jack of hearts"))
        assert (refused.code, refused.rule) == ("illegal_move", "order_or_pass")
        assert (await refusal(seat.move(0, "dance"))).rule is None
        await seat.move(0, "Pick it up")
    assert view["options"]["defend_alone"]
    assert view["options"]["canadian_loner"] is False
    [euchre] = (game for game in await client.games() if game.name == "euchre")
    assert euchre.options["canadian_loner"] is False


def test_a_client_needs_an_address():
    with pytest.raises(BadInput, match="at least one gateway"):
        Client([])

import pytest

from emptyseat.client import Client, Player
from emptyseat.errors import BadInput
from tests.gateway.people import refusal

NOT_UTF_8 = b"\xff".decode(errors="surrogateescape")  # As it comes from a command line.


async def test_text_that_is_not_utf_8_is_refused_by_name(rig):
    await rig.gateway()
    client = await rig.client()
    assert (await refusal(client.record(NOT_UTF_8))).code == "not_found"
    with pytest.raises(BadInput, match="not UTF-8"):
        await client.join(NOT_UTF_8, Player(id="ann"))


def test_a_client_needs_an_address():
    with pytest.raises(BadInput, match="at least one gateway"):
        Client([])

from emptyseat.dealer.seeds import Seeds
from emptyseat.tools.stack.local import Plan, Stack
from tests.dealer.test_dealer import SALT
from tests.faults.deployment import connected, stored_keys


async def test_a_killed_nats_brings_back_no_closed_matchs_seed(tmp_path):
    async with Stack(Plan(games=[], coordinators=0, gateways=0, data=tmp_path)) as stack:
        async with connected(stack, "dealer") as bus:
            seeds = Seeds(bus)
            for match in ("live", "a", "b"):
                await seeds.open(match)
                await seeds.bind(match, SALT)
            for match in ("a", "b"):
                await seeds.close(match)
        nats = stack.processes["nats-0"]
        nats.kill()
        nats.start()
        await nats.ready()
        assert await stored_keys(stack, "dealer", "seeds") == ["live"]

"""Run by `make check-client`, which builds the client and its driver."""

from tests.clients.scenarios import SCENARIOS, failures

DRIVER = ["node", "--experimental-websocket", "tests/typescript/dist/client/driver.js"]


async def test_the_typescript_client_passes_every_scenario(rig):
    assert await failures(rig, [(scenario, DRIVER) for scenario in SCENARIOS]) == {}

"""The health route on the gateway's own port, for load balancers and Kubernetes."""

from contextlib import AsyncExitStack

import aiohttp

from emptyseat.bus.coordinator_client import CoordinatorClient
from tests.rig import API_KEY, Rig, eventually, plain_nats


async def test_without_nats_a_gateway_stays_healthy_and_its_callers_get_503(tmp_path, monkeypatch):
    monkeypatch.setattr(CoordinatorClient.__init__, "__defaults__", (0,))
    async with AsyncExitStack() as running:
        async with plain_nats(tmp_path) as nats:
            gateway = await (rig := Rig(nats, running)).gateway()
        await eventually(gateway.trouble)
        async with aiohttp.ClientSession(rig.gateway_urls[0]) as http:
            assert (await http.get("/healthz")).status == 200
            key = {"Authorization": f"Bearer {API_KEY}"}
            assert (await http.get(f"/v1/tables/{'0' * 24}", headers=key)).status == 503

import pytest

from tests.faults.proxy import proxy_to


@pytest.fixture
async def proxy(nats):
    """Name it before `rig`, so that it outlasts the services that use it."""
    async with proxy_to(nats) as proxy:
        yield proxy

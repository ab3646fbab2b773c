import os
from contextlib import AsyncExitStack

import pytest

from tests.rig import Rig, plain_nats


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    """A developer's own settings must not point a test at a real deployment."""
    for name in list(os.environ):
        if name.startswith("EMPTYSEAT_") and name != "EMPTYSEAT_NATS_SERVER":
            monkeypatch.delenv(name)


@pytest.fixture
async def nats(tmp_path):
    """The settings of a new, real nats-server, with JetStream and no accounts."""
    async with plain_nats(tmp_path) as settings:
        yield settings


@pytest.fixture
async def rig(nats):
    """Runs services inside the test's own process, which is much quicker than a Stack."""
    async with AsyncExitStack() as running:
        yield Rig(nats, running)

import os
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from emptyseat.bus.connection import BusSettings
from emptyseat.runtime.tuning import space_out_collections
from emptyseat.tools.stack.nats_binary import SHIPPED
from tests.rig import Rig, plain_nats


def pytest_configure():
    space_out_collections()  # As in the services that the tests run in this process.


def pytest_addoption(parser):
    parser.addoption("--containers", action="store_true", help="Run the `nats` fixture in Docker.")


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    """A developer's own settings must not point a test at a real deployment."""
    for name in list(os.environ):
        if name.startswith("EMPTYSEAT_") and name != "EMPTYSEAT_NATS_SERVER":
            monkeypatch.delenv(name)


@pytest.fixture
async def nats(request, tmp_path):
    """The settings of a new, real nats-server, with JetStream and no accounts."""
    in_docker = request.config.getoption("--containers")
    async with _nats_in_docker() if in_docker else plain_nats(tmp_path) as settings:
        yield settings


@asynccontextmanager
async def _nats_in_docker():
    from testcontainers.core.container import DockerContainer  # Slow, and usually not wanted.

    image = f"nats:{SHIPPED.version}-alpine"
    with DockerContainer(image).with_command("-js").with_exposed_ports(4222) as nats:
        yield BusSettings((f"nats://{nats.get_container_host_ip()}:{nats.get_exposed_port(4222)}",))


@pytest.fixture
async def rig(nats, monkeypatch):
    """Runs services inside the test's own process, which is much quicker than a Stack."""
    async with AsyncExitStack() as running:
        yield Rig(nats, running)
        # Or a gateway would wait to report its players' going to coordinators that have stopped.
        monkeypatch.setattr("emptyseat.gateway.service._DRAIN_SECONDS", 0)

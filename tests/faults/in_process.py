"""Services in the test's process that it stops halfway through."""

from emptyseat.coordinator.service import Coordinator, CoordinatorSettings
from emptyseat.coordinator.table.levels import Levels
from emptyseat.dealer_api.client import DealerAddress
from emptyseat.stack.process import LOOPBACK
from tests.rig import DEALER_TOKEN


def coordinator(rig, bus=None):
    """Not yet started. `bus` is another way to NATS, such as a proxy's."""
    dealer = DealerAddress(f"{LOOPBACK}:{rig.dealer_port}", DEALER_TOKEN)
    return Coordinator(bus or rig.nats, CoordinatorSettings(dealer, Levels(), 1000, 1, 3600))


async def all_but_a_coordinator(rig):
    """Returns a client."""
    await rig.dealer()
    await rig.worker("thulla")
    await rig.gateway()
    return await rig.client()


def metric(service, name):
    """Without printing and parsing all the others, which would starve a service that is polled."""
    families = service.registry.restricted_registry([f"emptyseat_{name}"]).collect()
    return sum(sample.value for family in families for sample in family.samples)

"""Services in the test's process that it stops halfway through."""

from tests.rig import readings


async def all_but_a_coordinator(rig):
    """Returns a client."""
    await rig.dealer()
    await rig.worker("thulla")
    await rig.gateway()
    return await rig.client()


def metric(service, name):
    """Without printing and parsing all the others, which would starve a service that is polled."""
    families = list(service.registry.restricted_registry([f"emptyseat_{name}"]).collect())
    if name.endswith("_total") and not families:  # One with labels has no series until it rises.
        return readings(service).total(f"emptyseat_{name}")
    assert families, f"there is no metric {name}"
    return sum(sample.value for family in families for sample in family.samples)

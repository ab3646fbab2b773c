"""Services in the test's process that it stops halfway through."""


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

"""Services in the test's process that it stops halfway through."""

from tests.rig import readings

_declared = set()
"""The counters whose names have been checked, which takes a whole page of metrics."""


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
        if (service.name, name) not in _declared:
            readings(service).total(f"emptyseat_{name}")
            _declared.add((service.name, name))
        return 0
    assert families, f"there is no metric {name}"
    return sum(sample.value for family in families for sample in family.samples)

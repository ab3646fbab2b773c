"""The local stack that a workload needs."""

from collections.abc import Mapping

from emptyseat.tools.load.workload import Workload
from emptyseat.tools.stack.local import Plan

# A table or a socket that is closing overlaps the one that takes its place.
_HEADROOM = 2
_SPARE = 100


def plan_for(
    workload: Workload, *, faults: bool, env: Mapping[str, str], coordinators: int | None = None
) -> Plan:
    """A stack with room for the workload, and for faults a spare of each service that can have one.

    Settings in `env` override these.
    """
    copies = 2 if faults else 1
    room = {
        "EMPTYSEAT_MAX_TABLES": str(_HEADROOM * workload.tables + _SPARE),
        "EMPTYSEAT_MAX_CONNECTIONS": str(_HEADROOM * workload.tables * workload.people + _SPARE),
    }
    return Plan(
        games=workload.games,
        coordinators=coordinators or copies,
        dealers=copies,
        gateways=copies,
        archivers=1,
        env={**room, **env},
    )

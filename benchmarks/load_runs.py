"""Running the load generator for a benchmark."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from emptyseat.client import Client
from emptyseat.tools.load.limits import Limits
from emptyseat.tools.load.local import plan_for
from emptyseat.tools.load.results import Result
from emptyseat.tools.load.run import LoadTest
from emptyseat.tools.load.workload import Workload
from emptyseat.tools.stack.local import Plan, Stack


@dataclass(frozen=True)
class Size:
    """Shrinks tables and seconds alike, to try a part out. Only at 1 do its figures count."""

    scale: float

    def tables(self, count: float) -> int:
        return max(1, round(count * self.scale))

    def seconds(self, seconds: float) -> float:
        return max(2, seconds * self.scale)

    def thulla(self, tables: int, seconds: float, **others: object) -> Workload:
        return Workload(
            games=("thulla",), tables=self.tables(tables), seconds=self.seconds(seconds), **others
        )


class Target:
    def __init__(self, stack: Stack, client: Client) -> None:
        self.stack = stack
        self.client = client

    async def run(self, workload: Workload, *, faults: bool = False) -> Result:
        """Says so if anything went wrong that would spoil the figures."""
        result = await LoadTest(self.client, workload, self.stack, faults).run()
        if result.interrupted:
            raise SystemExit("Interrupted.")
        for trouble in [*Limits().broken_by(result), *result.error_causes, *result.warnings]:
            print(f"  ! {trouble}", flush=True)
        return result

    async def add_worker(self, game: str, level: str) -> None:
        await self.stack.add_worker(game, level, threads=1).ready()

    def leases_lost(self) -> int:
        logs = (each.log.read_text() for each in self.stack.all("coordinator"))
        return sum(log.count("lease_lapsed") for log in logs)


@asynccontextmanager
async def target(plan: Plan) -> AsyncIterator[Target]:
    """A fresh stack that syncs every write, as a deployment does."""
    with TemporaryDirectory(prefix="emptyseat-") as folder:
        async with (
            Stack(replace(plan, data=Path(folder))) as stack,
            Client(stack.gateway_urls, stack.api_key) as client,
        ):
            yield Target(stack, client)


def plan(workload: Workload, *, faults: bool = False, **changes: object) -> Plan:
    return replace(plan_for(workload, faults=faults, env={}), **changes)


async def run_alone(workload: Workload, *, faults: bool = False) -> Result:
    """On a fresh stack."""
    async with target(plan(workload, faults=faults)) as fresh:
        return await fresh.run(workload, faults=faults)

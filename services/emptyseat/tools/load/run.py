"""One load test, from the ramp-up to the last audit."""

import asyncio
from collections.abc import Callable
from itertools import cycle

from emptyseat.client import Client
from emptyseat.runtime.service import until_first
from emptyseat.tools.load.faults import Faults
from emptyseat.tools.load.feed import Feed
from emptyseat.tools.load.recorder import Recorder
from emptyseat.tools.load.results import Result, Sample
from emptyseat.tools.load.table_pool import TablePool
from emptyseat.tools.load.tally import Tally
from emptyseat.tools.load.usage import Meter
from emptyseat.tools.load.workload import Workload, new_feed
from emptyseat.tools.stack.local import Stack

# How long the wind-down may go without auditing a table, before it leaves the rest.
_AUDIT_SECONDS = 40
_HURRIED_AUDIT_SECONDS = 5


class LoadTest:
    """One run. Given the target's `stack`, it measures CPU and memory too, and can cause faults."""

    def __init__(
        self, client: Client, workload: Workload, stack: Stack | None = None, faults: bool = False
    ) -> None:
        self.tally = tally = Tally()
        self._workload = workload
        self._processes = stack.processes if stack else {}
        meter, feed_name = Meter(self._processes), new_feed()
        self._orders = workload.orders(feed_name)
        self._feed = Feed(client, feed_name)
        self._pool = TablePool(client, self._feed, workload, tally)
        self._recorder = Recorder(workload, tally, self._feed.watches, meter if stack else None)
        self._faults = Faults(list(self._processes.values()), meter, tally)
        self._with_faults = faults
        self._places: list[asyncio.Task[None]] = []
        self._interrupted = False

    async def run(self, on_sample: Callable[[Sample], None] = lambda _: None) -> Result:
        """Runs the test. Cancelled once, it audits what it has. Twice, it skips that audit."""
        try:
            await until_first(self._play(on_sample), self._feed.listen())
        except asyncio.CancelledError:
            self._interrupted = True
        finally:
            await self._clear_up()
        return self._recorder.result(self._faults.kills, interrupted=self._interrupted)

    async def _play(self, on_sample: Callable[[Sample], None]) -> None:
        await self._feed.connected.wait()
        orders = zip(range(self._workload.tables), cycle(self._orders))
        self._places = [asyncio.create_task(self._pool.run_tables(*each)) for each in orders]
        await until_first(self._measure(on_sample), self._first_failure())
        await self._faults.restart_victim()
        self._count_crashes()
        self._pool.close(hurry=False)
        stall = self._workload.longest_pause + self._workload.stall_seconds
        await self._wait_for_audits(stall + _AUDIT_SECONDS)

    async def _measure(self, on_sample: Callable[[Sample], None]) -> None:
        await self._pool.full.wait()
        faults = [self._faults.keep_killing()] if self._with_faults else []
        await until_first(self._recorder.measure(on_sample), *faults)

    async def _first_failure(self) -> None:
        failed, _ = await asyncio.wait(self._places, return_when=asyncio.FIRST_EXCEPTION)
        errors = [place.exception() for place in failed]
        raise next(error for error in errors if error)

    def _count_crashes(self) -> None:
        for process in self._processes.values():
            if not process.running:
                self.tally.count_error(process.report_with_log("has exited by itself"))

    async def _clear_up(self) -> None:
        """Closes the tables that are still on the target, however the run ended."""
        self._pool.close(hurry=True)
        try:
            await self._faults.restart_victim()
            await self._wait_for_audits(_HURRIED_AUDIT_SECONDS)
        except asyncio.CancelledError:
            self._interrupted = True
        for place in self._places:
            place.cancel()
        for outcome in await asyncio.gather(*self._places, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _wait_for_audits(self, patience: float) -> None:
        audited = None
        while self._places and audited != self.tally.tables_audited:
            audited = self.tally.tables_audited
            await asyncio.wait(self._places, timeout=patience)

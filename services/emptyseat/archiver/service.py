"""Builds the archiver's parts, keeps their loops going through outages, and drains them."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import structlog
from sqlalchemy import URL

from emptyseat.archiver import set_aside, webhook_queue
from emptyseat.archiver.answers import Answers
from emptyseat.archiver.archive import Archive
from emptyseat.archiver.database import Database
from emptyseat.archiver.erasure import Erasure
from emptyseat.archiver.forms_bucket import FormsBucket
from emptyseat.archiver.intake import Intake
from emptyseat.archiver.journal import Journal
from emptyseat.archiver.metrics import ArchiverMetrics
from emptyseat.archiver.recovery import Recovery
from emptyseat.archiver.sweeper import Sweeper
from emptyseat.archiver.turn_intake import TurnIntake
from emptyseat.archiver.webhook import Webhook, WebhookSettings
from emptyseat.bus import subjects
from emptyseat.bus.bucket import Bucket, patiently
from emptyseat.bus.connection import BusSettings
from emptyseat.bus.consumer import Consumer
from emptyseat.errors import Unavailable
from emptyseat.runtime.service import Service

log = structlog.get_logger()
_DRAIN_SECONDS = 5
_HOUR_SECONDS = 3600


@dataclass(frozen=True)
class ArchiverSettings:
    database: URL = field(repr=False)
    grace_seconds: float
    """How long a finished table stays in NATS."""
    keep_seconds: float | None = None
    webhook: WebhookSettings | None = None
    gather_seconds: float = 0.5
    """How long a table waits for others to share its transaction, and a webhook to be noticed."""
    round_seconds: float = 2
    """The pause between sweeps, and between readings of the gauges."""
    redeliver_seconds: float = 5
    """How long a dead archiver's batch waits for another."""
    catch_up_seconds: float = 8
    """How long an erasure waits for tables that aren't archived yet."""
    fresh_seconds: float = 120
    """How long a request with `fresh_id` may be retried, however short the grace period is."""


class Archiver(Service):
    name = "archiver"

    def __init__(self, bus_settings: BusSettings, settings: ArchiverSettings) -> None:
        super().__init__(bus_settings)
        self._settings = settings
        self._metrics = metrics = ArchiverMetrics(self.registry)
        self._database = database = Database(settings.database)
        metrics.database_up.set_function(lambda: database.trouble is None)
        bus, finished = self.bus, Bucket(self.bus, "finished")
        self._consumer = Consumer(bus, "finished", subjects.ARCHIVERS)
        journal = Journal(bus)
        archive = Archive(database, journal, metrics)
        self._intake = Intake(
            self._consumer, finished, archive, settings.gather_seconds, settings.redeliver_seconds
        )
        self._sweeper = Sweeper(
            bus,
            finished,
            archive,
            settings.grace_seconds,
            settings.keep_seconds,
            settings.fresh_seconds,
        )
        self._old_forms = old_forms = FormsBucket(bus, database)
        self._turns = turns = TurnIntake(bus, database)
        erasure = Erasure(
            database, journal, finished, self._intake, turns, old_forms, settings.catch_up_seconds
        )
        self._recovery = Recovery(archive, erasure, old_forms, finished)
        self._answers = Answers(bus, database, journal, self._intake, erasure, metrics)
        self._loops = self.chores.group()

    def trouble(self) -> str | None:
        return self.bus.trouble() or self._database.trouble or self._intake.trouble

    async def start(self) -> None:
        settings = self._settings
        await self._consumer.listen()
        await self._turns.listen()
        # The consumer stops finished tables expiring, so it mustn't wait for the database.
        creating = self.chores.group()
        create = partial(self._consumer.create, settings.redeliver_seconds)
        creating.start(_keep_doing(create, settings.round_seconds))
        await self._database.open()
        await creating.stop()
        await patiently(self._old_forms.move)
        if settings.webhook:
            await patiently(lambda: self._database.write(webhook_queue.add_new_results))
        with suppress(Unavailable):  # There is no journal until a coordinator has started.
            await self._recovery.mend()
        await self.bus.serve(subjects.ARCHIVE, self._answers.on_request, subjects.ARCHIVERS)
        self._loops.start(_keep_doing(self._intake.run, settings.gather_seconds))
        take_turns = partial(self._turns.run, settings.gather_seconds, settings.redeliver_seconds)
        self._loops.start(_keep_doing(take_turns, settings.gather_seconds))
        self._loops.start(_keep_doing(self._turns.drop_overdue, settings.round_seconds))
        self._loops.start(_keep_doing(self._sweeper.sweep, settings.round_seconds))
        self._loops.start(_keep_doing(self._recovery.mend, settings.round_seconds))
        self._loops.start(_keep_doing(self._read_gauges, settings.round_seconds))
        self._loops.start(self._remove_old_forms())
        if settings.webhook:
            self._loops.start(self._post(settings.webhook))

    async def drain(self) -> None:
        """Answers the requests in hand. Any other work that is cut short is done again."""
        await self.bus.leave_queue_groups(_DRAIN_SECONDS)
        await self._answers.in_hand.stop(grace=_DRAIN_SECONDS)
        await self._loops.stop()
        self._database.close()

    async def _remove_old_forms(self) -> None:
        # Like a finished table, they stay in NATS until a failover can no longer lose the copy.
        await asyncio.sleep(self._settings.grace_seconds)
        await _keep_doing(self._old_forms.remove, _HOUR_SECONDS)

    async def _post(self, settings: WebhookSettings) -> None:
        async with Webhook(settings, self._database, self._metrics) as webhook:
            await _keep_doing(webhook.send_what_is_due, self._settings.gather_seconds)

    async def _read_gauges(self) -> None:
        metrics, read = self._metrics, self._database.read
        with suppress(Unavailable):
            metrics.backlog.set((await self._consumer.progress()).waiting)
        metrics.set_aside.set(await read(set_aside.count))
        metrics.webhook_wait.set(await read(webhook_queue.longest_wait, time.time()))


async def _keep_doing(work: Callable[[], Awaitable[None]], pause: float) -> None:
    """Repeats the work for ever, through outages of NATS and of the database."""
    trouble = None
    while True:
        try:
            await work()
            trouble = None
        except Unavailable as error:
            if str(error) != trouble:
                log.warning("archiver_waiting", cause=(trouble := str(error)))
        await asyncio.sleep(pause)

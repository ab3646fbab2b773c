"""Answers the gateways' and the coordinators' requests."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from typing import assert_never

import msgspec
from nats.aio.msg import Msg

from emptyseat.api.cursors import Cursors
from emptyseat.api.problems import Problem, Refused, decode, problem_of
from emptyseat.api.results import Erased, PageQuery, PlayerQuery
from emptyseat.archiver import forms, matches
from emptyseat.archiver.database import Database
from emptyseat.archiver.erasure import Erasure
from emptyseat.archiver.intake import Intake
from emptyseat.archiver.journal import Journal
from emptyseat.archiver.matches import Listed
from emptyseat.archiver.metrics import ArchiverMetrics
from emptyseat.bus import archive_requests as requests
from emptyseat.bus.connection import Bus
from emptyseat.bus.requests import BUS_VERSION, error_reply, result_reply
from emptyseat.errors import BadInput, Unavailable, unknown
from emptyseat.runtime.tasks import Tasks
from emptyseat.stored.table import Unreadable

_ENVELOPE = msgspec.json.Decoder(requests.Envelope)
_BIGINT = range(2**63)
_RESULTS = Cursors("the results", (_BIGINT,))
_HISTORY = Cursors("a player's tables", (_BIGINT, _BIGINT))
_MOST_IN_HAND = 256
_FRESH_FORM_SECONDS = 2


@dataclass(frozen=True)
class Answers:
    bus: Bus
    database: Database
    journal: Journal
    intake: Intake
    erasure: Erasure
    metrics: ArchiverMetrics
    in_hand: Tasks = field(default_factory=Tasks)

    def on_request(self, message: Msg) -> None:
        if len(self.in_hand) < _MOST_IN_HAND:
            self.in_hand.start(self._reply(message))
        else:
            self.bus.respond(message, error_reply(Problem("unavailable", "the archiver is busy")))

    async def _reply(self, message: Msg) -> None:
        try:
            envelope = decode(_ENVELOPE, message.data)
            if envelope.version != BUS_VERSION:
                raise unknown("bus version", str(envelope.version), [str(BUS_VERSION)])
            kind = str(envelope.request.__struct_config__.tag)
            with self.metrics.request_seconds.labels(kind).time():
                reply = result_reply(await self._answer(envelope.request))
        except (Refused, BadInput) as error:
            reply = error_reply(problem_of(error))
        except Unreadable as error:
            reply = error_reply(Problem("set_aside", f"an archived table is unreadable: {error}"))
        except Unavailable as error:
            # Only the archiver has the database's address.
            cause = "the archiver can't use its database" if self.database.trouble else str(error)
            reply = error_reply(Problem("unavailable", cause))
        self.bus.respond(message, reply)

    async def _answer(self, request: requests.ArchiveRequest) -> object:
        match request:
            case requests.ReadResults(query):
                return await self._results(query)
            case requests.ReadHistory(player_query):
                return await self._history(player_query)
            case requests.ErasePlayer(player_id):
                return Erased(await self.erasure.erase(player_id))
            case requests.ReadForms():
                return await self._forms(request)
            case requests.WhichArchived(tables):
                return set((await self.database.read(matches.archived, tables)).values())
            case requests.ReadTable(table):
                return await self.database.read(matches.latest_stored, table)
            case _:
                assert_never(request)

    async def _results(self, query: PageQuery) -> object:
        after = _RESULTS.read(query.after) if query.after else (0,)
        page = self._fitting(await self.database.read(matches.results, after, query.limit))
        if page:  # So that no later result is numbered below this cursor, whatever is lost.
            await self.journal.reach(*page[-1].place)
        return _page(page, _RESULTS.write(*(page[-1].place if page else after)))

    async def _history(self, query: PlayerQuery) -> object:
        after = _HISTORY.read(query.after) if query.after else None
        found = await self.database.read(matches.history, query.player_id, after, query.limit + 1)
        page = self._fitting(found[: query.limit])
        return _page(page, _HISTORY.write(*page[-1].place) if len(page) < len(found) else None)

    async def _forms(self, read: requests.ReadForms) -> list[float]:
        if read.fresh:
            with suppress(TimeoutError, Unavailable):
                await asyncio.wait_for(self.intake.catch_up(), _FRESH_FORM_SECONDS)
        return await self.database.read(forms.of_players, read.player_ids, read.game)

    def _fitting(self, listed: list[Listed]) -> list[Listed]:
        """As many as surely fit one message, and at least one."""
        room = self.bus.client.max_payload * 3 // 4
        sizes = accumulate(len(each.result.encode()) for each in listed)
        return listed[: max(1, sum(size <= room for size in sizes))]


def _page(listed: list[Listed], cursor: str | None) -> object:
    return {"results": [msgspec.Raw(each.result) for each in listed], "next": cursor}

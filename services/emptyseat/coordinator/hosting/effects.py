"""Carries out a table's effects: replies, updates, feeds, and questions to bots and the dealer."""

from collections.abc import Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, assert_never

import msgspec
import structlog
from nats.aio.msg import Msg

from emptyseat.api.feed import MoveNote, SaidNote
from emptyseat.api.seat import Said
from emptyseat.bus import subjects
from emptyseat.bus.connection import Bus
from emptyseat.bus.requests import BUS_VERSION, Envelope, TableChanged
from emptyseat.coordinator.cluster.lease import Lease
from emptyseat.coordinator.hosting.archive_client import ArchiveClient
from emptyseat.coordinator.hosting.bot_client import BotClient
from emptyseat.coordinator.hosting.feeds import Feeds
from emptyseat.coordinator.hosting.replies import Replies
from emptyseat.coordinator.hosting.turn_outbox import TurnOutbox
from emptyseat.coordinator.metrics import Metrics
from emptyseat.coordinator.table import messages
from emptyseat.coordinator.table.messages import Effect, Signal
from emptyseat.dealer_api.client import DealerClient, DealerRefused
from emptyseat.stored.table import StoredTable

log = structlog.get_logger()


class Asker(Protocol):
    """Where the answers to a table's questions go: its actor."""

    def post(self, signal: Signal) -> None: ...
    def post_result_of(self, dealer_call: Coroutine[Any, Any, Signal]) -> None: ...


@dataclass(frozen=True)
class Effects:
    bus: Bus
    lease: Lease
    replies: Replies
    bots: BotClient
    dealer: DealerClient
    archive: ArchiveClient
    feeds: Feeds
    turns: TurnOutbox
    metrics: Metrics

    def perform(
        self, effects: list[Effect], stored: StoredTable, asker: Asker, requests: list[Msg]
    ) -> None:
        """Carries out a step's effects. If the lease ended during the write, nothing is shown."""
        leased, publish = bool(effects) and self.lease.valid, self.bus.publish
        for effect in effects:
            match effect:
                case messages.AskBot(turn):
                    self.bots.ask(turn, asker.post)
                case messages.Moved():
                    self._report_move(stored, effect)
                case messages.Show(updates):
                    for channel, update in updates.items() if leased else ():
                        publish(subjects.view(stored.id, channel), update)
                case messages.ShowSpectators(update):
                    self._show(subjects.public_view(stored.id), update)
                case messages.Chat():
                    self._pass_on(stored, effect)
                case messages.Answer(result, refusal) if leased:
                    self.replies.send(requests.pop(0), result, refusal)
                case messages.Answer():
                    self.replies.try_again(requests.pop(0))
                case messages.AskHint():
                    self.replies.when_done(requests.pop(0), partial(self.bots.hint, effect))
                case messages.AskShuffle() | messages.AskSeating() | messages.AskReveal():
                    asker.post_result_of(self._ask_the_dealer(stored, effect))
                case messages.Announce(begun):
                    self.turns.announce(stored.match_key, begun, asker.post)
                case messages.AnswerDropped(level, cause):
                    self.metrics.of_level(level.game, level.name).dropped[cause].inc()
                case messages.TellPool(key):
                    news = Envelope(BUS_VERSION, TableChanged(stored.id))
                    self._show(subjects.table(key), msgspec.json.encode(news))
                case messages.Crashed(error):
                    log.error(
                        "rules_crashed", table=stored.id, turn=len(stored.moves), exc_info=error
                    )
                case _:
                    assert_never(effect)

    async def _ask_the_dealer(self, stored: StoredTable, ask: messages.DealerQuestion) -> Signal:
        """Gets a shuffle or the seating, or closes the match for its seed. Each can be repeated."""
        try:
            if isinstance(ask, messages.AskReveal):
                return messages.Revealed((await self.dealer.close_and_reveal(stored.id)).hex())
            if isinstance(ask, messages.AskSeating):
                return messages.Seated(await self.dealer.seating(stored.id, len(stored.seats)))
            form = await self.archive.mean_form(stored) if ask.with_form else None
            wanted = ((number, ask.size) for number in (ask.number, *ask.ahead))
            order, *ahead = await self.dealer.shuffles(stored.id, stored.salt(), wanted)
            return messages.Shuffled(order, form, dict(zip(ask.ahead, ahead, strict=True)))
        except DealerRefused as refused:
            log.error("dealer_refused", table=stored.id, cause=str(refused))
            lost_seed = isinstance(ask, messages.AskReveal)
            return messages.Revealed(None) if lost_seed else messages.DealerRefused()

    def _show(self, subject: str, message: bytes) -> None:
        if self.lease.valid:
            self.bus.publish(subject, message)

    def _pass_on(self, stored: StoredTable, chat: messages.Chat) -> None:
        self._show(subjects.chat(stored.id), msgspec.json.encode(Said(chat.seat, chat.text)))
        if stored.settings.feed:
            speaker = stored.seat(chat.seat).player_id
            note = SaidNote(table=stored.id, seat=chat.seat, player_id=speaker, text=chat.text)
            self.feeds.tell(stored.settings.feed, note)

    def _report_move(self, stored: StoredTable, moved: messages.Moved) -> None:
        note = MoveNote(table=stored.id, turn=moved.turn, move=moved.move or "")
        if turn := moved.by_bot:
            note.latency_ms = round(1000 * self.bots.measure(turn), 3)
            note.level, note.fallback = turn.level.name, turn.fallback
            note.shown_ms = round(1000 * turn.showing) if turn.showing else None
            if turn.fallback:
                log.debug("fallback_move", table=stored.id, turn=moved.turn, cause=turn.fallback)
        elif not moved.was_sealed:
            self.metrics.people_moves_in(stored.game).inc()
        if stored.settings.feed and moved.move is not None:
            self.feeds.tell(stored.settings.feed, note)

"""Takes each request on the bus to the table, or the service for players, that it is for."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import msgspec
from nats.aio.msg import Msg

from emptyseat.api.problems import decode, problem_of
from emptyseat.bus import requests, subjects
from emptyseat.coordinator.cluster.lease import Lease
from emptyseat.coordinator.hosting.gateway_clocks import GatewayClocks
from emptyseat.coordinator.hosting.gateway_watch import GatewayWatch
from emptyseat.coordinator.hosting.replies import Replies
from emptyseat.coordinator.hosting.set_aside import Voided
from emptyseat.coordinator.hosting.shard import Shard
from emptyseat.coordinator.players.invites import Invites
from emptyseat.coordinator.players.quick_match import Matchmaker
from emptyseat.errors import BadInput, unknown

_ENVELOPE = msgspec.json.Decoder(requests.Envelope)


@dataclass(frozen=True)
class Router:
    lease: Lease
    replies: Replies
    gateways: GatewayWatch
    matchmaker: Matchmaker
    invites: Invites
    voided: Voided
    search: Callable[[requests.FindTables], requests.FoundTables]
    _clocks: GatewayClocks = field(default_factory=GatewayClocks)

    def on_request(self, shard: Shard, message: Msg) -> None:
        if not self.lease.valid:
            return  # The true owner may be answering. If not, the caller will ask again.
        key = message.subject.rpartition(".")[2]
        try:
            request = _read(message.data, key, shard.number)
        except BadInput as error:
            self.replies.send(message, refusal=problem_of(error))
            return
        match request:
            case requests.AtSeat(action=requests.Connect(gateway) as connect):
                self.gateways.heard(gateway, time.time())
                connect.opened_at += self._clocks.behind_by(gateway)
                shard.deliver(key, request, message)
            case requests.FindMatch(order, table_id):
                self.replies.when_done(
                    message, partial(self.matchmaker.seat, shard, order, table_id)
                )
            case requests.TableChanged(table_id):
                self.replies.background.start(self.matchmaker.scout(shard).read(table_id))
            case requests.FindInvite(code):
                self.replies.when_done(message, partial(self.invites.find, code))
            case requests.EraseVoided(player_id):
                self.replies.when_done(message, partial(self._erase, player_id))
            case requests.WhichAreBehind(connections):
                behind = [n for n, shown in enumerate(connections) if not shard.has_shown(shown)]
                self.replies.send(message, behind)
            case requests.FindTables() if shard.searchable:
                self.replies.send(message, self.search(request))
            case requests.FindTables():
                self.replies.try_again(message)
            case _:
                shard.deliver(key, request, message)

    async def _erase(self, player_id: str) -> None:
        await self.matchmaker.erase(player_id)
        await self.voided.erase(player_id)

    def on_gateway_beat(self, message: Msg) -> None:
        with suppress(BadInput):
            beat, now = decode(requests.BEAT, message.data), time.time()
            self.gateways.heard(beat.gateway, now)
            self._clocks.note_beat(beat.gateway, beat.sent_at, now)


def _read(data: bytes, key: str, shard: int) -> requests.CoordinatorRequest:
    if not subjects.KEY.fullmatch(key) or subjects.shard_of(key) != shard:
        raise BadInput("the subject names no table of this shard")
    envelope = decode(_ENVELOPE, data)
    if envelope.version != requests.BUS_VERSION:
        raise unknown("bus version", str(envelope.version), [str(requests.BUS_VERSION)])
    return envelope.request

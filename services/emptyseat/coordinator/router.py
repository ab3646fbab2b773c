"""The front desk: takes each request for our shards to the table or the service that it is for."""

import time
from contextlib import suppress
from functools import partial

import msgspec
import nats.errors
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from emptyseat.api.problems import decode
from emptyseat.api.tables import Form
from emptyseat.bus import requests, subjects
from emptyseat.coordinator.hosting.actor import Runner
from emptyseat.coordinator.hosting.gateway_watch import Gateways
from emptyseat.coordinator.hosting.replies import TRY_AGAIN, refusal, run_errand
from emptyseat.coordinator.hosting.shard import Shard
from emptyseat.coordinator.house import House
from emptyseat.coordinator.players.quick_match import Matchmaker, QuickMatchSettings
from emptyseat.errors import BadInput, unknown
from emptyseat.games import find_game

_ENVELOPE = msgspec.json.Decoder(requests.Envelope)
_STALLED_SECONDS = 30


class Desk:
    def __init__(self, house: House) -> None:
        self.shards: dict[int, Shard] = {}
        self._house = house
        self._subscriptions: dict[int, Subscription] = {}
        self._gateways = Gateways()
        self._matchmaker = Matchmaker(house.bus, QuickMatchSettings())
        metrics, shards = house.metrics, self.shards.values()
        metrics.table_limit.set(house.max_tables)
        metrics.live_tables.set_function(lambda: len(house.live))
        metrics.shards_owned.set_function(lambda: len(shards) if house.in_charge() else 0)
        metrics.set_aside.set_function(lambda: sum(len(shard.set_aside) for shard in shards))
        metrics.stalled_tables.set_function(
            lambda: sum(shard.stalled(time.time() - _STALLED_SECONDS) for shard in shards)
        )
        metrics.held_seats.set_function(self._held_seats)
        metrics.dealer_up.set_function(lambda: house.dealer.trouble is None)

    async def start(self, replicas: int) -> None:
        bus = self._house.bus
        await bus.serve(subjects.GATEWAY_BEATS, self._on_gateway_beat)
        await bus.check_may_subscribe(subjects.shard(0))
        await self._matchmaker.open(replicas)

    async def take(self, number: int) -> None:
        shard = self.shards[number] = Shard(self._house, number)
        self._subscriptions[number] = await self._house.bus.subscribe(
            subjects.shard(number), partial(self._on_request, shard)
        )
        shard.start()
        self._house.metrics.takeovers.inc()

    async def release(self, number: int) -> None:
        """Safe to repeat, and to call for a shard that is stopped already."""
        if shard := self.shards.get(number):
            await shard.stop()
            self.shards.pop(number, None)
        if subscription := self._subscriptions.pop(number, None):
            with suppress(nats.errors.Error):
                await subscription.unsubscribe()

    def resume(self) -> None:
        """We are in charge again, after a spell in which nothing could be stored or heard."""
        self._gateways.excuse(time.time())
        for runner in self._runners():
            runner.resume()

    def look_around(self) -> None:
        now = time.time()
        self._matchmaker.tidy(now)
        if self._house.in_charge() and (silent := self._gateways.newly_silent(now)):
            for runner in self._runners():
                runner.lose_gateways(silent)
        if self._gateways.all_down:
            for runner in self._runners():
                runner.table.excuse_absence(now)

    def _runners(self) -> list[Runner]:
        return [runner for shard in self.shards.values() for runner in shard.runners()]

    def _held_seats(self) -> int:
        people = (seat for each in self._runners() for seat in each.table.stored.people().values())
        return sum(seat.status == "held" for seat in people)

    async def _on_gateway_beat(self, message: Msg) -> None:
        with suppress(BadInput):
            self._gateways.heard(decode(requests.BEAT, message.data).gateway, time.time())

    async def _on_request(self, shard: Shard, message: Msg) -> None:
        house = self._house
        if not house.in_charge():
            return  # The true owner may be answering. If not, the caller will ask again.
        key = message.subject.rpartition(".")[2]
        try:
            request = _read(message.data, key, shard.number)
        except BadInput as error:
            house.bus.respond(message, refusal(error))
            return
        match request:
            case requests.FindMatch(order, table_id):
                run_errand(house, message, partial(self._matchmaker.seat, order, table_id))
            case requests.FindInvite(code):
                run_errand(house, message, partial(house.invites.find, code))
            case requests.ReadForm(player_id, game):
                run_errand(house, message, partial(self._read_form, player_id, game))
            case _:
                if isinstance(request, requests.AtSeat) and isinstance(
                    request.action, requests.Connect
                ):
                    self._gateways.heard(request.action.gateway, time.time())
                if not shard.deliver(key, (request, message)):
                    house.bus.respond(message, TRY_AGAIN)

    async def _read_form(self, player_id: str, game: str) -> Form:
        return Form(await self._house.forms.of_player(player_id, find_game(game).name))


def _read(data: bytes, key: str, shard: int) -> requests.Request:
    if not subjects.KEY.fullmatch(key) or subjects.shard_of(key) != shard:
        raise BadInput("the subject names no table of this shard")
    envelope = decode(_ENVELOPE, data)
    if envelope.version != requests.BUS_VERSION:
        raise unknown("bus version", str(envelope.version), [str(requests.BUS_VERSION)])
    return envelope.request

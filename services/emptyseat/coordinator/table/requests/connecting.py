"""What gateways tell a table of their sockets: a player has come or gone, or spectators watch."""

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.bus.requests import Connect, Drop, Watch
from emptyseat.coordinator.table.messages import Answer
from emptyseat.coordinator.table.presence import SeatSocket
from emptyseat.coordinator.table.requests.dispatch import (
    REPLACED,
    HowToAnswer,
    Sender,
    serves,
    serves_a_seat,
)
from emptyseat.coordinator.table.state import TableState
from emptyseat.coordinator.table.updates import public_update, updates


@serves_a_seat
def connect(hello: Connect, sender: Sender) -> HowToAnswer:
    state, presence, channel = sender.state, sender.state.presence, sender.request.claim.channel
    if _is_outdated(hello, sender):
        raise Refused("replaced", REPLACED)
    by_the_player = hello.seen is None and not hello.resuming
    if sender.replaced or (by_the_player and sender.seat.stay not in presence.sockets):
        state.show_again()
        if by_the_player and state.stored.stage != "finished":
            sender.seat.opened_in = state.stored.revision
    # A gateway whose clock is ahead mustn't keep the player's next connection out.
    opened_at = min(hello.opened_at, state.now)
    socket = SeatSocket(sender.request.connection, hello.gateway, opened_at, not by_the_player)
    presence.connect(sender.number, socket, state.now)
    if hello.stirred or by_the_player:
        presence.stir(sender.seat, state.now)

    def answer() -> Answer:
        shown = updates(
            state, [channel], with_news=True, since_turn=hello.since_turn, greeting=True
        )
        return Answer(msgspec.Raw(shown[channel]))

    return answer


def _is_outdated(hello: Connect, sender: Sender) -> bool:
    """Whether a newer connection has had the seat."""
    if hello.seen is not None and hello.seen < sender.seat.opened_in:
        return True
    if not sender.replaced:
        return False
    holder = sender.state.presence.sockets[sender.seat.stay]
    if hello.seen is None and holder.reconnected:
        return hello.resuming  # The player's own opening beats a reconnect that overtook it.
    return hello.resuming or 0 < hello.opened_at < holder.opened_at


@serves_a_seat
def drop(dropped: Drop, sender: Sender) -> HowToAnswer:
    if not sender.replaced:
        sender.state.presence.drop(sender.number, sender.state.now, our_fault=dropped.our_fault)
    return Answer


@serves
def watch(request: Watch, state: TableState) -> HowToAnswer:
    state.watched_at = state.now
    state.stored.watched |= state.stored.stage != "finished"
    return lambda: Answer(
        msgspec.Raw(public_update(state, with_news=True, since_turn=request.since_turn))
    )

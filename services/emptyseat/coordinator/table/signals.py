"""What a table does on hearing from the dealer, or of an outage."""

from emptyseat.coordinator.table import clock, messages, turn_notices
from emptyseat.coordinator.table.bots import Bots
from emptyseat.coordinator.table.lobby import seats
from emptyseat.coordinator.table.rebuild import revealed_referee
from emptyseat.coordinator.table.state import TableState


def hear(signal: messages.Signal, state: TableState, bots: Bots) -> None:
    stored, presence = state.stored, state.presence
    match signal:
        case messages.Shuffled(order, form, ahead) if not stored.over:
            stored.form = stored.form if form is None else form
            if state.rolls:
                for number, roll in ahead.items():
                    state.rolls.keep(number, roll)
            state.shuffled(order)
        case messages.Seated(order) if not stored.over:
            stored.seating = order
            seats.change_places(stored, {was: now for now, was in enumerate(order)})
        case messages.Announced(turn):
            turn_notices.mark_announced(state, turn)
        case messages.DealerRefused():
            state.close("dealer_refused")
        case messages.Revealed(seed):
            stored.stage, stored.seed = "finished", seed
            state.referee = state.referee or revealed_referee(stored)
        case messages.Resumed(outage_ended, gateways_down) if stored.stage != "finished":
            bots.ask_again()
            presence.outage_ended, presence.listening_since = (
                min(outage_ended, state.now),
                state.now,
            )
            clock.excuse(stored, presence.outage_ended)
            presence.gateways_changed({}, all_down=gateways_down, now=state.now)
            if presence.sockets or (stored.idle_until is None and stored.channels()):
                state.show_again()
        case messages.GatewaysChanged(lost, all_down):
            presence.gateways_changed(lost, all_down=all_down, now=state.now)

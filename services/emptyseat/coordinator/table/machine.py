"""The table machine: an input and the time go in, and a `Step` comes out.

No request marks its change by hand. The machine compares the table with the one that it last gave
out to be stored, so no change can be shown or acknowledged without its write.
"""

import math
from collections.abc import Sequence

import msgspec

from emptyseat.bus.requests import AtSeat, Watch
from emptyseat.coordinator.table import messages, requests
from emptyseat.coordinator.table.bot_turn import BotTurn, begin_turn, play_turn
from emptyseat.coordinator.table.messages import Effect, Event, Input, Request, Step
from emptyseat.coordinator.table.rebuild import revealed_referee
from emptyseat.coordinator.table.referee import Referee, RulesCrashed
from emptyseat.coordinator.table.stages import Policy, TableState
from emptyseat.coordinator.table.updates import public_update, updates
from emptyseat.stored.table import StoredTable

_encode = msgspec.json.Encoder().encode
_SHOWN_A_VIEW = AtSeat | Watch | messages.Together


class _Written(msgspec.Struct):
    """The table as it was last stored."""

    data: bytes
    revision: int
    moves: int
    shuffles: int
    finished: bool
    listeners: list[int]
    clocks: tuple[float, int]
    """What players are shown besides `data`. A change of it needs a new revision too."""


class Table:
    __slots__ = ("_asked_dealer", "_show_at", "_to_show", "_turn", "_written", "state")

    def __init__(
        self, stored: StoredTable, referee: Referee | None, policy: Policy, now: float
    ) -> None:
        self.state = TableState(stored, referee, policy, now)
        self._written = self._as_written(_encode(stored))
        # The store may have gone back, and clients drop an update that is no newer than their last.
        # A table is written less than once a millisecond, so its age is above all that they saw.
        age_ms = int(1000 * (now - (stored.created_at or stored.stepped_at)))
        self._written.revision = max(stored.revision, age_ms)
        self._turn: BotTurn | None = None
        self._asked_dealer: tuple[type, float] | None = None
        """What the dealer has yet to answer, and since when."""
        self._to_show: set[int] = set()
        """The channels that haven't been sent the latest write. They get it by `_show_at`."""
        self._show_at = math.inf

    def handle(self, input: Input, now: float) -> Step:
        """Takes one input. If this raises, drop the table and read it from the store again."""
        written, state = self._written, self.state
        # A finished table is replayed only for someone who will see it. Most just want its record.
        if written.finished and state.referee is None and isinstance(input, _SHOWN_A_VIEW):
            state.referee = revealed_referee(state.stored)
        try:
            return self._step(input, now, [])
        except RulesCrashed as crash:
            # The step's write and effects are lost with it, and any question to the dealer too.
            self._written, self._asked_dealer, state.referee = written, None, None
            state.close("rules_error")
            effects: list[Effect] = [messages.Crashed(crash.__cause__)]
            if isinstance(input, Event):
                return Step(self._write(effects, now) if self._changed() else None, effects, now)
            return self._step(input, now, effects)

    def waiting_on_us_since(self) -> float:
        """Since when a bot or the dealer has kept the table waiting. Infinite if neither has."""
        if self._asked_dealer:
            return self._asked_dealer[1]
        return max(self._turn.began, self._turn.due) if self._turn else math.inf

    def _step(self, input: Input, now: float, effects: list[Effect]) -> Step:
        if not isinstance(input, Event):
            asked = input.requests if isinstance(input, messages.Together) else [input]
            return self._serve(asked, now, effects)
        # Comparing costs as much as a move, and by themselves the commonest inputs change nothing.
        may_differ = False
        if type(input) is messages.BotAnswered:
            if cause := input.turn.hear(input.answer, now):
                effects.append(messages.AnswerDropped(input.turn.level, cause))
        elif type(input) is not messages.Tick:
            self._hear(input, now)
            may_differ = True
        may_differ |= self.state.advance(now)
        # A bot is asked only after the write, so that a slow store takes none of its time.
        if (may_differ and self._changed()) or self._do_what_is_due(now, effects):
            return Step(self._write(effects, now), effects, now)
        if now >= self._show_at:
            self._show(effects, with_news=False)
        turn_alarm = self._turn.next_alarm() if self._turn else math.inf
        return Step(None, effects, min(self.state.next_alarm(now), turn_alarm, self._show_at))

    def _serve(self, asked: Sequence[Request], now: float, effects: list[Effect]) -> Step:
        outcomes = [(request, requests.apply(self.state, request, now)) for request in asked]
        self.state.advance(now)
        write = self._write(effects, now) if self._changed() else None
        for request, outcome in outcomes:
            if self._to_show and requests.is_a_departure(request):
                self._show(effects, with_news=False)  # Or they might act on a view from before it.
            effects += requests.answer(self.state, request, outcome)
        # Most often a person is to move next, and then there is nothing to do until the alarm.
        idle = not (self._turn or self._to_show) and self.state.waits_for_a_person(now)
        return Step(write, effects, self.state.next_alarm(now) if idle else now)

    def _hear(self, event: Event, now: float) -> None:
        state, stored, presence = self.state, self.state.stored, self.state.presence
        match event:
            case messages.Shuffled(order, form) if not stored.over:
                self._asked_dealer = None
                if form is not None:
                    stored.form = form
                state.shuffled(order, now)
            case messages.DealerRefused():
                state.close("dealer_refused")
            case messages.Revealed(seed):
                self._asked_dealer = None
                stored.stage, stored.seed = "finished", seed
                state.referee = state.referee or revealed_referee(stored)
            case messages.Resumed():
                # An answer in hand still stands. Asking for them all again could cost the lease.
                if self._turn and self._turn.move is None:
                    self._end_turn(now)
                presence.restart_clocks(now)
            case messages.GatewaysChanged(lost, all_down):
                for number, link in list(presence.links.items()):
                    if link.gateway is not None and link.gateway in lost:
                        presence.drop(number, lost[link.gateway], our_fault=True)
                if presence.gateways_down:
                    presence.excuse_absence(now)
                presence.gateways_down = all_down

    # Bots and the dealer.

    def _do_what_is_due(self, now: float, effects: list[Effect]) -> bool:
        """Asks for whatever the table needs next. True if that was a bot's move, now played."""
        state, stored = self.state, self.state.stored
        bot, turn = state.bot_to_move(now), self._turn
        if turn and (bot is None or turn.number != len(stored.moves) or now < turn.began):
            self._end_turn(now)
        if bot is not None:
            self._turn = self._turn or begin_turn(state, bot, now)
            return self._mind_turn(self._turn, now, effects)
        if stored.stage == "ending":
            self._ask_dealer(messages.AskReveal(), now, effects)
        elif chance := state.chance:
            against_bots = 0 < len(stored.people()) < len(stored.seats)
            with_form = against_bots and stored.form is None and stored.settings.adaptive_form
            ask = messages.AskShuffle(len(stored.shuffles), chance.size, with_form)
            self._ask_dealer(ask, now, effects)
        return False

    def _mind_turn(self, turn: BotTurn, now: float, effects: list[Effect]) -> bool:
        if turn.should_ask(now):
            effects.append(messages.AskBot(turn))
        elif turn.settled_at is not None and now >= turn.due:
            if play_turn(self.state, turn, now):
                return True
            effects.append(messages.AnswerDropped(turn.level, turn.reject("illegal", now)))
        return False

    def _end_turn(self, now: float) -> None:
        if self._turn:
            self._turn.abandon(now)
            self._turn = None

    def _ask_dealer(self, ask: Effect, now: float, effects: list[Effect]) -> None:
        if self._asked_dealer is None or self._asked_dealer[0] is not type(ask):
            self._asked_dealer = type(ask), now
            effects.append(ask)

    # Storing and showing.

    def _changed(self) -> bool:
        presence, written = self.state.presence, self._written
        if written.finished:
            return False
        if len(self.state.stored.moves) != written.moves:
            return True
        if presence.links and (presence.deadline, presence.epoch) != written.clocks:
            return True
        return _encode(self.state.stored) != written.data

    def _write(self, effects: list[Effect], now: float) -> bytes:
        """The table's next revision, with the effects that tell of it once it is stored."""
        state, stored, before = self.state, self.state.stored, self._written
        stored.revision = before.revision + 1
        data = _encode(stored)
        if len(data) > state.policy.most_bytes and not stored.over:
            state.close("too_large")
        if stored.over:
            stored.ended_at = stored.ended_at or now
            data = _encode(stored)
        moved = len(stored.moves) > before.moves
        if moved and state.last_move:
            turn = self._turn
            by_bot = turn if turn and turn.played_at and turn.number == before.moves else None
            effects.append(messages.Moved(before.moves, state.last_move.move, by_bot))
        self._written = self._as_written(data)
        if not (state.presence.links or before.listeners or stored.watched):
            return data
        with_news = moved or len(stored.shuffles) > before.shuffles
        self._to_show.update(before.listeners)
        if with_news or not (stored.stage == "ending" or state.chance):
            self._show(effects, with_news=with_news)
        else:
            self._show_at = min(self._show_at, now + state.policy.show_within_seconds)
        return data

    def _show(self, effects: list[Effect], *, with_news: bool) -> None:
        if self.state.stored.stage != "lobby":
            self._to_show.update(self._written.listeners)
        if channels := sorted(self._to_show):
            effects.append(messages.Show(updates(self.state, channels, with_news=with_news)))
        if self.state.stored.watched:
            effects.append(messages.ShowSpectators(public_update(self.state, with_news=with_news)))
        self._to_show.clear()
        self._show_at = math.inf

    def _as_written(self, data: bytes) -> _Written:
        stored, presence = self.state.stored, self.state.presence
        return _Written(
            data,
            stored.revision,
            len(stored.moves),
            len(stored.shuffles),
            stored.stage == "finished",
            presence.listeners(),
            (presence.deadline, presence.epoch),
        )

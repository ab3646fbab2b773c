"""The table machine: an input and the time go in, and a `Step` comes out."""

import math
from collections.abc import Sequence

from emptyseat.api.webhooks import TableTurn
from emptyseat.bus.requests import AtSeat, Rematched, TableRequest, Watch
from emptyseat.coordinator.table import clock, messages, requests, schedule, signals, turn_notices
from emptyseat.coordinator.table.bots import Bots
from emptyseat.coordinator.table.messages import Input, Signal, Step
from emptyseat.coordinator.table.policy import Policy
from emptyseat.coordinator.table.publisher import Publisher
from emptyseat.coordinator.table.rebuild import revealed_referee
from emptyseat.coordinator.table.referee import Referee, RulesCrashed
from emptyseat.coordinator.table.state import TableState
from emptyseat.stored.table import StoredTable

_SHOWN_A_VIEW = AtSeat | Watch | Rematched | messages.Together
_SPECTATORS_ASK_WITHIN_SECONDS = 30


class Table:
    __slots__ = (
        "_alarm_at",
        "_announcing",
        "_asked_dealer",
        "_bots",
        "_new",
        "_publisher",
        "state",
    )

    def __init__(
        self, stored: StoredTable, referee: Referee | None, policy: Policy, now: float
    ) -> None:
        self.state = state = TableState(stored, referee, policy, now)
        self._publisher, self._bots = Publisher(state), Bots(state)
        self._alarm_at = now
        """The schedule's next alarm. Until then, time alone changes nothing."""
        self._asked_dealer: tuple[object, float] | None = None
        """Names the latest question to the dealer, and says when it was asked."""
        self._announcing: Sequence[TableTurn] = ()
        """The turns whose webhooks are on their way. The table stays awake for them."""
        self._new = True

    def handle(self, input: Input, now: float) -> Step:
        """Takes one input. If this raises, drop the table and read it from the store again."""
        state, written = self.state, self._publisher.written
        state.now, state.effects = now, []
        if written.revision > state.stored.revision and isinstance(input, _SHOWN_A_VIEW):
            state.show_again()  # It has slept, and the store may have gone back meanwhile.
        # A finished table is replayed only for someone who will see it. Most just want its record.
        if written.finished and state.referee is None and isinstance(input, _SHOWN_A_VIEW):
            state.referee = revealed_referee(state.stored)
        try:
            if self._new:  # Only now, since a crash in the game needs a step to close the table.
                self._new = False
                state.find_movers()
            return self._step(input)
        except RulesCrashed as crash:
            # The step's write and effects are lost with it, and any question to the dealer too.
            self._publisher.written, self._asked_dealer, state.referee = written, None, None
            state.effects, self._alarm_at = [messages.Crashed(crash.__cause__)], now
            state.close("rules_error")
            return self._step(messages.Tick() if isinstance(input, Signal) else input)

    def waiting_on_us_since(self) -> float:
        """Since when a bot or the dealer has kept the table waiting. Infinite if neither has."""
        if self._asked_dealer and self._asked_dealer[0] == self._question_for_the_dealer():
            return self._asked_dealer[1]
        return self._bots.waiting_since()

    def sleeps_from(self) -> float:
        """From when the table can leave memory, to be read again at `stored.idle_until`."""
        state = self.state
        if (until := state.stored.idle_until) is None or state.presence.sockets:
            return math.inf
        unwatched = max(state.now, state.watched_at + _SPECTATORS_ASK_WITHIN_SECONDS)
        return unwatched if until - unwatched > state.policy.sleep_seconds else math.inf

    def _step(self, input: Input) -> Step:
        state, now = self.state, self.state.now
        if isinstance(input, messages.Together):
            return self._serve(input.requests)
        if not isinstance(input, Signal):
            return self._serve([input])
        if type(input) is messages.BotAnswered:
            self._bots.hear(input)
        elif type(input) is not messages.Tick:
            signals.hear(input, state, self._bots)
            self._alarm_at = now
        write = self._catch_up() if now >= self._alarm_at or now < state.stored.stepped_at else None
        # Bots and the dealer are asked after the write, so a slow store takes none of their time.
        if write is None and self._bots.play_what_is_due():
            write = self._catch_up()
        if write is not None:
            return Step(write, state.effects, now)
        self._ask_the_dealer()
        return Step(
            None, state.effects, min(self._next_alarm(), self._publisher.show_what_is_due())
        )

    def _serve(self, asked: Sequence[TableRequest]) -> Step:
        state = self.state
        answers = [requests.serve(request, state) for request in asked]
        write = self._catch_up()
        if self._publisher.holding and any(map(requests.is_a_departure, asked)):
            self._publisher.show()  # Or they might act on a view from before it.
        elif state.rematch and type(asked[0]) is Rematched:
            self._publisher.show()
        state.effects += [answer() for answer in answers]
        # Most often a person is to move next, and then there is nothing to do until the alarm.
        busy = self._publisher.holding or state.to_move is None or self._bots.turns
        return Step(write, state.effects, state.now if busy else self._next_alarm())

    def _catch_up(self) -> bytes | None:
        """Does whatever has come due, and gives the table's next revision if it has changed."""
        state, stored = self.state, self.state.stored
        if self._publisher.written.finished:
            self._alarm_at = math.inf
            return None
        if state.now < stored.stepped_at:
            clock.turn_back(stored, state.now)
            state.unpaused_at, state.presence.listening_since = 0.0, state.now
        self._alarm_at = schedule.catch_up(state)
        if stored.settings.correspondence:
            self._announce_turns()
        stored.idle_until = None if self._announcing else self._idle_until()
        return self._publisher.write_if_changed()

    def _announce_turns(self) -> None:
        turns = [turn for _, turn in turn_notices.unannounced(self.state)]
        self.state.effects += [messages.Announce(t) for t in turns if t not in self._announcing]
        self._announcing = turns

    def _next_alarm(self) -> float:
        return min(self._alarm_at, self._bots.next_alarm())

    def _idle_until(self) -> float | None:
        """The next alarm of a table that expects no connection, bot or dealer."""
        state = self.state
        if self._alarm_at == math.inf and not state.stored.waits:
            return None
        for seat in () if state.stored.settings.correspondence else state.stored.seats:
            if seat and seat.player and seat.status == "present":
                return None
        at = min([self._alarm_at, *map(state.bot_moves_from, state.movers())])
        holds_stand_still = (
            state.presence.gateways_down and not state.stored.settings.correspondence
        )
        idle = state.now < at < math.inf and not holds_stand_still
        return at if idle and self._question_for_the_dealer() is None else None

    def _question_for_the_dealer(self) -> messages.DealerQuestion | None:
        stored = self.state.stored
        if stored.stage == "ending":
            return messages.AskReveal()
        if stored.seating == [] and not stored.over:
            return messages.AskSeating()
        if (chance := self.state.chance) is None:
            return None
        against_bots = 0 < len(stored.people()) < len(stored.seats)
        with_form = against_bots and stored.form is None and stored.settings.adaptive_form
        number, rolls = len(stored.shuffles), self.state.rolls
        ahead = rolls.wanted(number + 1) if rolls and chance.size == rolls.faces else []
        return messages.AskShuffle(number, chance.size, with_form, ahead)

    def _ask_the_dealer(self) -> None:
        question = self._question_for_the_dealer()
        if question and not (self._asked_dealer and self._asked_dealer[0] == question):
            self._asked_dealer = question, self.state.now
            self.state.effects.append(question)

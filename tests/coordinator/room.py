"""Drives the table machine with no bus and no real time: the test says what happens, and when."""

import json
import math
from collections import defaultdict
from dataclasses import replace
from itertools import count
from random import Random

import msgspec
import pytest

from emptyseat import dealing
from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewTable, Player, TableSettings
from emptyseat.bus.requests import AtSeat, Claim, Connect, Create, Drop, Join, Watch
from emptyseat.coordinator.table import messages
from emptyseat.coordinator.table.lobby import creation
from emptyseat.coordinator.table.machine import Table
from emptyseat.coordinator.table.policy import Policy
from emptyseat.coordinator.table.rebuild import rebuild, shuffles_needed
from emptyseat.games import find_game
from emptyseat.stored.table import read_table

START = 1000.0
TURN, READY, HOLD = 30, 20, 25


class Room:
    """The first person is the host, in seat 0. Everyone is connected.

    The dealer answers at once while `dealer_up`. Bots answer only when the test does it for them.
    """

    def __init__(
        self,
        game="euchre",
        people=1,
        bots=0,
        seats=None,
        options=None,
        wait=None,
        seed=0,
        policy=None,
        create=None,
        absent=(),
        bot="easy",
        **settings,
    ):
        self.now = self.wake_at = START
        self.claims = {}
        self.dealer_up = self.outbox_up = True
        self.effects = []
        self.updates = defaultdict(list)
        self._serials = count()
        self._seed = bytes([seed]) * 32
        self._policy = policy = Policy(random=Random(seed), **policy or {})
        order = NewTable(
            game=game,
            seats=seats,
            options=options or {},
            host=Player(id="p0"),
            bots=[bot] * bots,
            settings=TableSettings(**settings),
        )
        create = create or Create(order, wait)
        stored = creation.set_table("t", create, policy, self.now)
        stored.commitment = dealing.commitment(self._seed).hex()
        self.written = msgspec.json.encode(stored)
        self.table = Table(stored, rebuild(stored, []), policy, self.now)
        for number, seat in stored.people().items():
            self.claims[number] = Claim(number, seat.stay)
            if number not in absent:
                self.connect(number)
        for number in range(1, people):
            self.connect(self.join(f"p{number}"))

    @classmethod
    def playing(cls, game="euchre", people=None, seats=None, **more):
        """Dealt, with a person in every seat unless told otherwise."""
        seats = seats or find_game(game).usual_seats
        room = cls(game, people or seats, seats - (people or seats), seats, **more)
        for seat in room.claims:
            room.say(seat, says.Ready())
        return room

    # Driving.

    def send(self, input):
        """Gives the table an input, and then whatever is due. Returns the input's own effects."""
        effects = self._handle(input)
        self.wait(0)
        return effects

    def wait(self, seconds):
        """Lets time pass, and wakes the table only when it has asked to be woken."""
        until = self.now + seconds
        while self.wake_at <= until:
            self.now = max(self.now, self.wake_at)
            self._handle(messages.Tick())
        self.now = until

    def change_owner(self, outage_ended=math.inf, **policy):
        """Goes on from what was stored alone, as a new coordinator does."""
        self._policy = replace(self._policy, **policy)
        stored = read_table(self.written, "t")
        orders = [self._shuffle(*each) for each in enumerate(shuffles_needed(stored))]
        self.table = Table(stored, rebuild(stored, orders), self._policy, self.now)
        self.send(messages.Resumed(outage_ended))

    def _handle(self, input):
        step = self.table.handle(input, self.now)
        self.wake_at, self.written = step.wake_at, step.write or self.written
        self.check(step)
        self.effects += step.effects
        announced = []
        for effect in step.effects:
            match effect:
                case messages.Show(updates):
                    for seat, update in updates.items():
                        self.updates[seat].append(msgspec.json.decode(update, type=says.Update))
                        revision = self.updates[seat][-1].revision
                        assert revision == self.stored.revision, "an update needs a write"
                case messages.AskShuffle(number, size, _, ahead) if self.dealer_up:
                    rolls = {later: self._shuffle(later, size) for later in ahead}
                    self._handle(messages.Shuffled(self._shuffle(number, size), None, rolls))
                case messages.AskSeating() if self.dealer_up:
                    seating = dealing.seating(self._seed, len(self.stored.seats))
                    self._handle(messages.Seated(seating))
                case messages.Announce(turn) if self.outbox_up:
                    announced.append(turn)
                case messages.AskReveal() if self.dealer_up:
                    self._handle(messages.Revealed(self._seed.hex()))
        for turn in announced:
            self._handle(messages.Announced(turn))
        return step.effects

    def check(self, step):
        """Holds each step to what is always true."""
        now = msgspec.json.encode(self.stored)
        unchanged = now == self.written or json.loads(now) == json.loads(self.written)
        assert unchanged, "a change wasn't stored"

    def _shuffle(self, number, size):
        return dealing.shuffle(self._seed, self.stored.salt(), number, size)

    # People.

    def ask(self, request):
        answer = self.send(request)[-1]
        if isinstance(answer, messages.AskHint):
            return answer
        if answer.refusal:
            raise Refused.of(answer.refusal)
        return answer.result

    def join(self, player_id, rating=1000, seat=None):
        """Returns their channel, which names them from then on wherever they sit."""
        [claim] = self.ask(Join(Player(id=player_id, rating=rating), seat)).claims
        self.claims[claim.channel] = claim
        return claim.channel

    def request(self, seat, action, connection="first"):
        return AtSeat(self.claims[seat], connection, next(self._serials), action)

    def say(self, seat, action, connection="first"):
        return self.ask(self.request(seat, action, connection))

    def refusal(self, seat, action, connection="first"):
        """Its code. A refusal must change nothing."""
        before = self.written
        with pytest.raises(Refused) as refused:
            self.say(seat, action, connection)
        assert self.written == before
        return refused.value.code

    def connect(self, seat, connection="first", *, resuming=False, **more):
        update = self.say(seat, Connect("gateway", resuming, **more), connection)
        return msgspec.json.decode(update, type=says.Update)

    def watch(self, since_turn=None):
        return msgspec.json.decode(self.ask(Watch(since_turn)), type=says.Update)

    def drop(self, seat, *, our_fault=False):
        self.say(seat, Drop(our_fault))

    def next_move(self):
        return says.Move(turn=len(self.stored.moves), move=self.game.default_move())

    # Bots.

    def reported(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    def answer(self, answer, turn=None):
        """Answers a bot's turn, by default the latest one asked, with a move or with bytes."""
        if isinstance(answer, str):
            answer = json.dumps({"version": 1, "move": answer}).encode()
        self.send(messages.BotAnswered(turn or self.reported(messages.AskBot)[-1].turn, answer))

    def play_the_hand(self):
        """People make the default move, and so do bots, by keeping silent."""
        rounds = self.stored.rounds
        while self.stored.stage == "playing" and self.stored.rounds == rounds:
            if self.bot_moving:
                self.wait(self.wake_at - self.now)
            else:
                self.say(self.mover, self.next_move())

    # Looking.

    @property
    def stored(self):
        return self.table.state.stored

    @property
    def game(self):
        """The game's own state."""
        return self.table.state.referee.match.state

    def status(self, seat):
        return self.stored.seat(seat).status

    @property
    def mover(self):
        return self.table.state.to_move

    @property
    def bot_moving(self):
        """The bot that should be moving now: the mover's own, or their stand-in."""
        if self.mover is None or self.now < self.table.state.bot_moves_from(self.mover):
            return None
        return self.stored.seat(self.mover).played_by or self.stored.settings.stand_in

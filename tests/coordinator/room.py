"""A table with no bus and no real time: the test says what happens, and when."""

from itertools import count

import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewTable, Player, TableSettings
from emptyseat.bus.requests import AtSeat, Claim, Connect, Create, Drop, Join
from emptyseat.coordinator.table import lobby
from emptyseat.coordinator.table import requests as actions
from emptyseat.coordinator.table.levels import Levels
from emptyseat.coordinator.table.rebuild import rebuild
from emptyseat.coordinator.table.stages import Table
from emptyseat.games import find_game
from emptyseat.games.match import seeded

START = 1000.0
TURN, READY, HOLD = 30, 20, 25


class Room:
    """The first person is the host, in seat 0. Everyone is connected."""

    def __init__(
        self,
        game="euchre",
        people=1,
        bots=0,
        seats=None,
        options=None,
        wait=None,
        seed=0,
        **settings,
    ):
        self.now = START
        self.claims = {}
        self._serials = count()
        self._shuffler = seeded(bytes([seed]) * 32, [])
        order = NewTable(
            game=game,
            seats=seats,
            options=options or {},
            host=Player(id="p0"),
            bots=["easy"] * bots,
            settings=TableSettings(**settings),
        )
        self.stored = lobby.set_table("t", Create(order, wait), Levels(), self.now)
        self.table = Table(self.stored, rebuild(self.stored, []), self.now)
        self.claims[0] = Claim(0, self.table.seat(0).stay)
        self.connect(0)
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

    def ask(self, request):
        result = actions.act(self.table, request, Levels(), self.now)
        self.wait(0)
        return result()

    def wait(self, seconds):
        self.now += seconds
        self.table.advance(self.now)
        while chance := self.table.chance:
            self.table.shuffled(self._shuffler(len(self.stored.shuffles), chance.size), self.now)

    def join(self, player_id, rating=1000):
        [claim] = self.ask(Join(Player(id=player_id, rating=rating))).claims
        self.claims[claim.seat] = claim
        return claim.seat

    def say(self, seat, action, connection="first"):
        return self.ask(AtSeat(self.claims[seat], connection, next(self._serials), action))

    def refusal(self, seat, action, connection="first"):
        """Its code. A refusal must change nothing."""
        before = msgspec.json.encode(self.stored)
        with pytest.raises(Refused) as refused:
            self.say(seat, action, connection)
        assert msgspec.json.encode(self.stored) == before
        return refused.value.code

    def connect(self, seat, connection="first"):
        update = self.say(seat, Connect("gateway", resuming=False), connection)
        return msgspec.json.decode(update, type=says.Update)

    def drop(self, seat, *, our_fault=False):
        self.say(seat, Drop(our_fault))

    def next_move(self):
        return says.Move(turn=len(self.stored.moves), move=self.table.match.state.default_move())

    def play_the_hand(self):
        while self.stored.stage == "playing":
            self.table.play(self.next_move().move, self.now, forced=False)
            self.wait(0)

    def status(self, seat):
        return self.table.seat(seat).status

    @property
    def mover(self):
        return self.table.to_move

    @property
    def bot_moving(self):
        return self.table.bot_to_move(self.now)

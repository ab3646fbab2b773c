"""People who play over WebSockets, and write down everything that they are told."""

import asyncio
import math
import random
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from emptyseat.client import NewTable, Player, Refused, TableSettings
from tests.faults.audit import complaints
from tests.rig import eventually

# Each is too long to end within five spells, and euchre needs a second shuffle.
OPTIONS = {"thulla": {"hand_call": False}, "euchre": {"points": 5}}
# Counted in people's moves, since bots can take any number of turns in a row.
MOVES_A_SPELL = 2
# No clock runs out in a test, so every move of a person's seat must be that person's.
UNHURRIED = TableSettings(turn_seconds=3600, ready_seconds=3600, hold_seconds=3600, pace_ms=0)
PATIENCE_SECONDS = 90


@dataclass
class Diary:
    """One person's own account of a table."""

    seat: int
    commitment: str
    salt: bytes
    acknowledged: dict[int, str] = field(default_factory=dict)
    refused: list[str] = field(default_factory=list)
    updates: list = field(default_factory=list)


class Crowd:
    """Tables of two people and two bots. The people wait between spells, so no game ends early."""

    def __init__(self, client, playing):
        self.client = client
        self.diaries = defaultdict(list)
        self._playing = playing
        self._moves_left = {}
        self._waiting = set()
        self._limits_raised = asyncio.Condition()

    async def sit_down(self, game):
        host, guest = Player(id="asha"), Player(id="bilal")
        order = NewTable(
            game=game, options=OPTIONS[game], settings=UNHURRIED, host=host, bots=["easy"] * 2
        )
        hosted = await self.client.create_table(order)
        joined = await self.client.join(hosted.table.code, guest)
        table = hosted.table
        self._moves_left[table.id] = 0
        for ticket in (*hosted.tickets, *joined.tickets):
            diary = Diary(ticket.seat, table.commitment, f"seat {ticket.seat}".encode())
            self.diaries[table.id].append(diary)
            self._playing.create_task(self._play(table.id, ticket.token, diary))

    def latest(self):
        """Each table, as last seen by anyone at it."""
        seen = (
            [diary.updates[-1] for diary in diaries if diary.updates]
            for diaries in self.diaries.values()
        )
        return [max(each, key=lambda update: update.revision).table for each in seen if each]

    async def play_a_spell(self):
        """Returns once every table has had another move acknowledged. None may be over by then."""
        before = {table_id: self._acknowledged(table_id) for table_id in self.diaries}
        await self._allow(MOVES_A_SPELL)
        await eventually(
            lambda: all(self._acknowledged(each) > count for each, count in before.items()),
            PATIENCE_SECONDS,
        )
        assert {table.stage for table in self.latest()} <= {"playing", "between_hands"}

    def waits_for_the_next_spell(self):
        """Whether every table stands still, with a person to move."""
        return len(self._waiting) == len(self.diaries) and not any(self._moves_left.values())

    async def play_freely(self):
        await self._allow(math.inf)

    async def finish(self):
        """Plays every table out, and holds each diary against the stored table."""
        await self.play_freely()
        everyone = [diary for diaries in self.diaries.values() for diary in diaries]
        await eventually(
            lambda: all(diary.updates and diary.updates[-1].record for diary in everyone),
            PATIENCE_SECONDS,
        )
        await self.audit()

    async def audit(self):
        assert self.diaries
        for table_id, diaries in self.diaries.items():
            assert complaints(await self.client.record(table_id), diaries) == []

    def _acknowledged(self, table_id):
        return sum(len(diary.acknowledged) for diary in self.diaries[table_id])

    async def _allow(self, moves):
        async with self._limits_raised:
            self._moves_left = dict.fromkeys(self.diaries, moves)
            self._limits_raised.notify_all()

    async def _play(self, table_id, token, diary):
        choose = random.Random(diary.seat).choice
        async with self.client.seat(token) as seat:
            await seat.salt(diary.salt)
            async for update in seat:
                diary.updates.append(update)
                table = update.table
                if table.stage in ("lobby", "between_hands") and not table.seats[diary.seat].ready:
                    await seat.ready()
                elif table.stage == "playing" and update.view and update.view["legal"]:
                    await self._move(seat, table, choose(update.view["legal"]), diary)

    async def _move(self, seat, table, move, diary):
        if table.turn in diary.acknowledged:
            return  # A new owner shows the position again, and that can cross with our move.
        async with self._limits_raised:
            self._waiting.add(table.id)
            await self._limits_raised.wait_for(lambda: self._moves_left[table.id] > 0)
            self._waiting.discard(table.id)
            self._moves_left[table.id] -= 1
        try:
            await seat.move(table.turn, move)
        except Refused as refused:
            diary.refused.append(f"turn {table.turn}: {refused}")
        else:
            diary.acknowledged[table.turn] = move


@asynccontextmanager
async def crowd_in_mid_game(client, games):
    """A table of each of `games`. On the way out, all must finish and pass the audit."""
    async with asyncio.TaskGroup() as playing:
        crowd = Crowd(client, playing)
        await asyncio.gather(*map(crowd.sit_down, games))
        await crowd.play_a_spell()
        yield crowd
        await crowd.finish()

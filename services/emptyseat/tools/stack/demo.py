"""Bot tables played to the end on a local stack."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice

from emptyseat.api.feed import EndNote, MoveNote, Note
from emptyseat.api.tables import NewTable, TableInfo, TableSettings
from emptyseat.bots import bots_of
from emptyseat.client import Client
from emptyseat.errors import Unavailable
from emptyseat.games import Record, State, find_game
from emptyseat.runtime.service import until_first

_FEED = "demo"
# Enough of a pause that the latencies are of moves, and not of a queue for the CPU.
_PACE_MS = 15
_TABLES_AT_ONCE = 32
_SILENCE_SECONDS = 30


@dataclass
class Played:
    table: TableInfo
    """As it was before the first move, with the commitment that a player would have seen."""
    moves: list[MoveNote]
    record: Record


@dataclass
class _Heard:
    moves: list[MoveNote] = field(default_factory=list)
    ended: asyncio.Event = field(default_factory=asyncio.Event)


def bot_tables(games: Sequence[str], count: int) -> list[NewTable]:
    """The demo's tables, in which the games take turns, and so do each game's levels."""
    levels = {game: cycle(bots_of(game)) for game in games}
    return [
        NewTable(
            game=game,
            bots=list(islice(levels[game], find_game(game).usual_seats)),
            settings=TableSettings(pace_ms=_pace_ms(game), feed=_FEED),
        )
        for game in islice(cycle(games), count)
    ]


def _pace_ms(name: str) -> int:
    """No pause in a game with animations, since bots that pause also sit through each of those."""
    game = find_game(name)
    state = game.start(game.usual_seats, game.read_options({}))
    return _PACE_MS if type(state).seconds_to_show is State.seconds_to_show else 0


async def play_tables(
    client: Client, orders: Sequence[NewTable], on_finished: Callable[[], None]
) -> list[Played]:
    heard: defaultdict[str, _Heard] = defaultdict(_Heard)
    room = asyncio.Semaphore(_TABLES_AT_ONCE)

    async def play(order: NewTable) -> Played:
        async with room:
            table = (await client.create_table(order)).table
            await heard[table.id].ended.wait()
        on_finished()
        return Played(table, heard[table.id].moves, await client.record(table.id))

    async def listen(batches: AsyncIterator[list[Note]]) -> None:
        with suppress(TimeoutError, StopAsyncIteration):
            while True:
                for note in await asyncio.wait_for(anext(batches), _SILENCE_SECONDS):
                    if isinstance(note, EndNote):
                        heard[note.table].ended.set()
                    elif isinstance(note, MoveNote):
                        heard[note.table].moves.append(note)
        raise Unavailable("the tables have stopped moving")

    async with client.feed(_FEED) as batches:
        played = asyncio.gather(*map(play, orders))
        await until_first(played, listen(batches))
        return played.result()

"""What a crowd of spectators costs a table's players, and its coordinator.

Real processes on one machine. Two people play Thulla, each move timed from its sending until the
other player has seen it. The spectators are sockets in a process of their own, at the lowest
priority, since real ones don't share the server's cores.
"""

import asyncio
import multiprocessing
import os
import time
from contextlib import AsyncExitStack
from statistics import quantiles

import aiohttp
import uvloop

from benchmarks.figures import at_least, judged, show
from emptyseat.client import Client, NewTable, Player, Seat
from emptyseat.tools.load.usage import Meter
from emptyseat.tools.stack.local import Plan, Stack

CROWDS = (0, 1, 1000)
MOVES = 300
SECONDS_A_MOVE = 0.1


async def spectate(url: str, token: str, crowd: int, pipe) -> None:
    """Reports when all are watching, and at the end the fewest updates that any of them got."""

    async def count_updates(socket: aiohttp.ClientWebSocketResponse) -> int:
        count = 0
        async for frame in socket:
            count += 1
            if '"stage":"finished"' in frame.data:
                break
        return count

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        watchers = []
        for _ in range(crowd):
            socket = await session.ws_connect(f"{url}/v1/play")
            await socket.send_json({"type": "hello", "token": token})
            await socket.receive()
            watchers.append(asyncio.create_task(count_updates(socket)))
        pipe.send("watching")
        pipe.send(min(await asyncio.gather(*watchers), default=0))


def crowd_process(*arguments) -> None:
    os.nice(19)
    uvloop.run(spectate(*arguments))


async def seen(seat: Seat, turn: int) -> None:
    async for update in seat:
        if update.table.turn >= turn and update.view:
            return


async def timed_moves(seats: list[Seat], most: int) -> list[float]:
    """Plays until the match ends or that many moves are made, and gives each one's seconds."""
    for seat in seats:
        await seat.ready()
    await asyncio.gather(*(seen(seat, 0) for seat in seats))
    times: list[float] = []
    while len(times) < most and (mover := seats[0].latest.table.to_move) is not None:
        await asyncio.sleep(SECONDS_A_MOVE)
        update, began = seats[mover].latest, time.perf_counter()
        await seats[mover].move(update.table.turn, update.view["legal"][0])
        await asyncio.gather(*(seen(seat, update.table.turn + 1) for seat in seats))
        times.append(time.perf_counter() - began)
    return times


def coordinator_cpu(stack: Stack) -> float:
    return Meter(stack.processes).cpu_seconds()["coordinator"]


async def watched_match(
    stack: Stack, client: Client, crowd: int, most: int
) -> tuple[list[float], float, int]:
    """Its moves' seconds, the coordinator's CPU, and the fewest updates that a spectator got."""
    host = await client.create_table(NewTable(game="thulla", seats=2, host=Player(id="a")))
    guest = await client.join(host.table.code, Player(id="b"))
    token = (await client.spectate(host.table.id)).token
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    arguments = stack.gateway_urls[0], token, crowd, theirs
    spectators = processes.Process(target=crowd_process, args=arguments, daemon=True)
    async with AsyncExitStack() as sitting:
        seats = [
            await sitting.enter_async_context(client.seat(each.tickets[0].token))
            for each in (host, guest)
        ]
        spectators.start()
        await asyncio.to_thread(ours.recv)
        before = coordinator_cpu(stack)
        times = await timed_moves(seats, most)
        cpu = coordinator_cpu(stack) - before
        await client.close_table(host.table.id)
    fewest = await asyncio.to_thread(ours.recv)
    spectators.join()
    return times, cpu, fewest


async def main() -> None:
    times: dict[int, list[float]] = {crowd: [] for crowd in CROWDS}
    cpu, delivered = dict.fromkeys(CROWDS, 0.0), []
    async with Stack(Plan(games=[])) as stack, Client(stack.gateway_urls, stack.api_key) as client:
        # In turn, so that a busy spell of the machine's falls on all alike.
        while short := [crowd for crowd in CROWDS if len(times[crowd]) < MOVES]:
            for crowd in short:
                most = MOVES - len(times[crowd])
                moves, seconds, fewest = await watched_match(stack, client, crowd, most)
                times[crowd] += moves
                cpu[crowd] += seconds
                delivered += [min(1, fewest / len(moves))] if crowd else []
    p99 = {crowd: 1000 * quantiles(times[crowd], n=100)[-1] for crowd in CROWDS}
    for crowd in CROWDS:
        show(f"{crowd:,} spectators: a move's p99, of {MOVES}", p99[crowd], "ms")
        show("  the coordinator's CPU a move, idling included", 1000 * cpu[crowd] / MOVES, "ms")
    most = CROWDS[-1]
    show(f"What {most:,} add to the p99", p99[most] - p99[0], "ms")
    show(f"The coordinator's CPU with {most:,}, over that with 1", cpu[most] / cpu[1], "×")
    at_least("The least share of the moves that a spectator was sent", min(delivered), 1)


if __name__ == "__main__":
    with judged():
        uvloop.run(main())

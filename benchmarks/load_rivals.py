"""What a move and a table cost, alone or in turn with its peers and the bare bus."""

from functools import partial

from benchmarks.figures import at_least, show
from benchmarks.load_baseline import bus_microseconds
from benchmarks.load_costs import Cost, alternate, play_matches, set_tables, sweeping_plan
from benchmarks.load_peer import peer
from benchmarks.load_runs import Size, run_alone, target
from tests.postgresql import postgresql

# Until about 25,000 moves a peer's JIT is still at work, and it is several times slower.
WARM_UP_MATCHES = 500
PEER_TARGETS = {"boardgame.io in memory": 1, "boardgame.io on PostgreSQL": 10, "Colyseus": 0.33}


async def move_cost(size: Size) -> None:
    """A stored bot move flat out, against the bare bus."""
    workload = size.thulla(500, 0, pace_ms=0, ramp_seconds=0.5)
    async with target(sweeping_plan(workload)) as local:

        async def bare() -> Cost:
            request, compare_and_set = await bus_microseconds()
            return Cost({"request": request / 1e6, "compare-and-set": compare_and_set / 1e6}, 0, 1)

        ours, bus = await alternate(partial(play_matches, local, workload, size.tables(2000)), bare)
    bus.show_a_move("a bare request and a bare compare-and-set, 500 at once")
    ours.show_a_move(f"a stored move of hard Thulla, {workload.tables} tables")
    show("  against the bare bus", _ratio(ours, bus), "times")


async def people(size: Size) -> None:
    """Four people a table flat out, against each peer on matches of the same length."""
    workload = size.thulla(200, 0, pace_ms=0, people=4, drop_chance=0, ramp_seconds=1)
    matches, at_once = size.tables(600), workload.tables
    with postgresql() as database:
        async with (
            target(sweeping_plan(workload)) as local,
            peer("boardgame") as in_memory,
            peer("boardgame", database) as stored,
            peer("colyseus") as colyseus,
        ):
            warm_up = await play_matches(local, workload, size.tables(WARM_UP_MATCHES))
            length = warm_up.moves / warm_up.tables
            for each in (in_memory, stored, colyseus):
                await each.play_matches(warm_up.tables, length, at_once)
            ours, *theirs = await alternate(
                partial(play_matches, local, workload, matches),
                partial(in_memory.play_matches, matches, length, at_once),
                partial(stored.play_matches, min(matches, at_once), length, at_once),
                partial(colyseus.play_matches, matches, length, at_once),
            )
            our_table = await set_tables(local, workload, matches)
    ours.show_a_move(f"a person's move, in matches of {ours.moves / ours.tables:.1f}")
    _show_apart(our_table, ours)
    for (name, goal), cost in zip(PEER_TARGETS.items(), theirs, strict=True):
        show(f"{name}, in matches of {cost.moves / cost.tables:.1f}", *_a_move(cost))
        at_least("  our moves a CPU second, against its", _ratio(cost, ours), goal, "times")


async def table_cost(size: Size) -> None:
    """Creating, joining, dealing and closing a table of four people."""
    workload = size.thulla(50, 0, people=4, ramp_seconds=0.2)
    async with target(sweeping_plan(workload)) as local:
        cost = await set_tables(local, workload, size.tables(1800))
    cost.show_a_table("setting and clearing a table")
    show("  its messages to NATS", cost.messages / cost.tables)


async def paced(size: Size) -> None:
    """A bot's move at 1,000 a second."""
    # Starts are spread over a match's length, so that tables end and start while we measure.
    workload = size.thulla(1000, 60, pace_ms=1000, ramp_seconds=size.seconds(70))
    async with target(sweeping_plan(workload)) as local:
        result = await local.run(workload)
    cost = Cost(result.cpu_seconds, result.tables_finished, result.moves)
    cost.show_a_move("a hard bot's move at 1,000 a second")


async def generator(size: Size) -> None:
    """The load generator's own CPU for a person's move."""
    result = await run_alone(size.thulla(200, 30, pace_ms=0, people=4, drop_chance=0))
    seconds = result.generator.cores * result.seconds
    show("the generator's CPU for a person's move", 1e6 * seconds / result.moves, "µs")


def _a_move(cost: Cost) -> tuple[float, str]:
    return cost.microseconds_a_move, "µs"


def _ratio(cost: Cost, other: Cost) -> float:
    return cost.microseconds_a_move / other.microseconds_a_move


def _show_apart(unplayed: Cost, played: Cost) -> None:
    """Tells our move's cost from our table's, by tables with and without a match."""
    more_moves = played.moves / played.tables - unplayed.moves / unplayed.tables
    move_ms = (played.milliseconds_a_table - unplayed.milliseconds_a_table) / more_moves
    table_ms = unplayed.milliseconds_a_table - move_ms * unplayed.moves / unplayed.tables
    show("our move alone", 1000 * move_ms, "µs")
    show("  and our table alone", table_ms, "ms")

from collections import defaultdict
from collections.abc import Sequence

import click

from emptyseat.api.feed import MoveNote
from emptyseat.bots import bots_of
from emptyseat.cli.output import console, json_option, print_json, print_table, progress
from emptyseat.cli.running import run
from emptyseat.cli.settings import tuning_from_environment
from emptyseat.client import Client
from emptyseat.games import find_game, game_names
from emptyseat.games.verify import mismatches
from emptyseat.tools.stack.demo import Played, bot_tables, play_tables
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.terminal.colours import coloured
from emptyseat.tools.terminal.story import story

_SHOWN_GAME = "thulla"  # Its match is one hand, which fits on a screen.
_TABLES_A_GAME = 4


@click.command("demo", epilog="Example: emptyseat demo --game euchre --tables 8")
@click.option("--game", default="all", help="One game, or all of them.")
@click.option("--tables", type=click.IntRange(1, 10_000), help="By default, four a game.")
@json_option
def command(game: str, tables: int | None, as_json: bool) -> None:
    """Start NATS and every service, play bot tables to the end, and show one of them."""
    named = game_names() if game == "all" else [find_game(game).name]
    games = sorted(named, key=lambda name: name != _SHOWN_GAME)
    count = tables or _TABLES_A_GAME * len(games)
    played = run(_play(games[:count], count))
    faults = [f"table {each.table.id}: {fault}" for each in played for fault in _faults(each)]
    moves = [move for each in played for move in each.moves]
    result = {
        "tables_finished": sum(each.record.closed is None for each in played),
        "moves": sum(len(each.record.moves) for each in played),
        "fallback_moves": sum(len(each.record.forced) for each in played),
        "move_latency_ms": _percentiles(moves),
        "games": games[:count],
        "fair": not faults,
    }
    if as_json:
        print_json(result)
    else:
        _show_table(played[0])
        _show_latency(played)
        click.echo(
            "\n{tables_finished} tables finished, with {moves:,} moves and {fallback_moves} "
            "fallbacks.".format(**result)
            + ("" if faults else " Every deal is verified.")
        )
    if faults:
        raise click.ClickException("\n".join(faults))


async def _play(games: list[str], count: int) -> list[Played]:
    click.echo("Starting NATS, the dealer, a coordinator, a gateway and the workers.", err=True)
    plan = Plan(games=games, archivers=1, env=tuning_from_environment())
    async with Stack(plan) as stack, Client(stack.gateway_urls, stack.api_key) as client:
        with progress("Tables", count) as advance:
            return await play_tables(client, bot_tables(games, count), lambda: advance(1))


def _faults(played: Played) -> list[str]:
    closed = [f"it closed early: {played.record.closed}"] if played.record.closed else []
    return closed + mismatches(played.record, bytes.fromhex(played.table.commitment))


def _show_table(played: Played) -> None:
    table, out = played.table, console()
    seats = ", ".join(f"{n} {seat.bot}" for n, seat in enumerate(table.seats) if seat)
    out.print(
        f"\n{table.game.capitalize()} table {table.id}. Seats: {seats}.\n",
        style="bold",
        soft_wrap=True,
    )
    for line in story(played.record):
        out.print(coloured(line), soft_wrap=True)
    verdict = "FAILED" if _faults(played) else "the seed matches, and its deals replay every move"
    click.echo(f"\nCommitment, before the deal  {table.commitment}")
    click.echo(f"Seed, after the last move    {played.record.seed}")
    click.echo(f"Verified                     {verdict}\n")


def _show_latency(played: Sequence[Played]) -> None:
    by_level = defaultdict(list)
    for each in played:
        for move in each.moves:
            by_level[each.table.game, move.level].append(move)
    rows = [
        (game, level, len(moves), *(f"{ms:.1f}" for ms in _percentiles(moves).values()))
        for game in dict.fromkeys(each.table.game for each in played)
        for level in bots_of(game)
        if (moves := by_level[game, level])
    ]
    print_table(["Game", "Level", "Moves", "Latency p50, ms", "p99, ms"], rows)


def _percentiles(moves: Sequence[MoveNote]) -> dict[str, float]:
    latencies = sorted(move.latency_ms or 0 for move in moves) or [0]
    return {f"p{rank}": latencies[len(latencies) * rank // 100] for rank in (50, 99)}

import asyncio
import shlex
from contextlib import suppress
from pathlib import Path

import click

from emptyseat.cli import settings
from emptyseat.cli.local_discovery import announced
from emptyseat.cli.output import json_option, print_json, print_table
from emptyseat.cli.running import run
from emptyseat.cli.settings import PORT, setting
from emptyseat.errors import BadInput
from emptyseat.tools.stack.accounts import outside_user
from emptyseat.tools.stack.local import Plan, Stack
from emptyseat.tools.stack.process import port_is_free

_WATCH_SECONDS = 1


@click.command("up", epilog="Example: emptyseat up --data ./tables")
@setting("--data", type=click.Path(path_type=Path), help="A folder that keeps tables between runs.")
@setting("--gateway-port", type=PORT, help="By default 8080, or any port if that is in use.")
@setting("--nats-port", type=PORT, help="By default 4222, or any port if that is in use.")
@settings.outside_bots
@json_option
def command(
    data: Path | None,
    gateway_port: int | None,
    nats_port: int | None,
    outside_bots: list[tuple[str, str]],
    as_json: bool,
) -> None:
    """Run NATS and every service on this machine, until Ctrl-C.

    Settings that tune a service, such as EMPTYSEAT_MAX_TABLES, are passed on to it.
    """
    plan = Plan(
        archivers=1,
        data=data,
        gateway_port=_port(gateway_port, usual=8080),
        nats_port=_port(nats_port, usual=4222),
        outside_bots=outside_bots,
        env=settings.tuning_from_environment(),
        archiver_env=settings.from_environment("WEBHOOK_URL WEBHOOK_SECRET"),
    )
    run(_serve(plan, as_json))


def _port(asked: int | None, usual: int) -> int | None:
    if port_is_free(asked or usual):
        return asked or usual
    if asked:
        raise BadInput(f"port {asked} is in use")
    return None


async def _serve(plan: Plan, as_json: bool) -> None:
    async with Stack(plan) as stack:
        with announced(stack.gateway_urls[0], stack.api_key, stack.bus("caller")):
            _print_details(stack, as_json)
            with suppress(asyncio.CancelledError):
                await _restart_any_that_exit(stack)
        click.echo("Stopping.", err=True)


async def _restart_any_that_exit(stack: Stack) -> None:
    while True:
        await asyncio.sleep(_WATCH_SECONDS)
        for process in stack.processes.values():
            if not process.running:
                click.echo(process.report_with_log("has exited, and is starting again"), err=True)
                process.start()


def _print_details(stack: Stack, as_json: bool) -> None:
    outside = [outside_user(game, level) for game, level in stack.plan.outside_bots]
    facts = {
        "gateway": stack.gateway_urls[0],
        "nats": stack.bus("caller").urls[0],
        "dealer": stack.dealer_target,
        "logs": str(stack.logs),
        "api_key_file": str(stack.folder / "secrets/api-key"),
    }
    credentials = {user: str(_write_credentials(stack, user)) for user in ("caller", *outside)}
    processes = [{"name": p.name, "pid": p.pid, "ops": p.ops_url} for p in stack.processes.values()]
    if as_json:
        print_json({**facts, "credentials": credentials, "processes": processes})
        return
    print_table(["Process", "PID", "Probes and metrics"], [list(p.values()) for p in processes])
    lines = [
        "",
        f"Gateway   {facts['gateway']} (see /openapi.json)",
        f"NATS      {facts['nats']}",
        f"Dealer    {facts['dealer']}",
        f"Logs      {facts['logs']}",
        f"API key   in {facts['api_key_file']}",
        *(f"NATS user {user}: source {path}" for user, path in credentials.items()),
        "",
        f"Try: emptyseat play thulla --connect {facts['gateway']}",
        "Ctrl-C stops everything.",
    ]
    click.echo("\n".join(lines))


def _write_credentials(stack: Stack, user: str) -> Path:
    path = stack.folder / f"secrets/{user}.env"
    path.touch(0o600)
    path.write_text(
        "".join(f"export {k}={shlex.quote(v)}\n" for k, v in stack.bus_env(user).items())
    )
    return path

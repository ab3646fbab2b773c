"""The `emptyseat` command. Each module of `commands/` is one subcommand."""

import atexit
import gc
import pkgutil
from importlib import import_module
from typing import Any

import click

from emptyseat.cli import commands
from emptyseat.errors import BadInput, Unavailable
from emptyseat.runtime.tuning import space_out_collections


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports only the command that runs, which keeps a worker small and `replay` quick."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Runs as the whole process. Collections at import and at exit would only slow it down."""
        space_out_collections()
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [each.name.replace("_", "-") for each in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BadInput, Unavailable) as error:
            raise _Refusal(str(error)) from None


@click.group(
    "emptyseat",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog="Example: emptyseat demo --game thulla",
)
@click.version_option(package_name="emptyseat")
def main() -> None:
    """Bots, checkable deals and crash-proof tables for online card and board games."""

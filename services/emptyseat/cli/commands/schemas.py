from pathlib import Path

import click

from emptyseat.api.schemas import schema_files
from emptyseat.cli.inputs import naming_file_errors


@click.command("schemas", epilog="Example: emptyseat schemas ./schemas")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Write JSON Schemas of a bot's request, its answer, and each installed game's view."""
    with naming_file_errors(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in schema_files().items():
            (folder / name).write_bytes(text)
            click.echo(folder / name)

"""The `--svg` flag, for games that can draw themselves."""

from pathlib import Path

import click

from emptyseat.cli.inputs import naming_file_errors
from emptyseat.errors import BadInput, plain

svg_option = click.option(
    "--svg",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a picture to this file, in a game that has them.",
)


def save_picture(picture: str, path: Path, record: str) -> None:
    flag = f"--svg {plain(str(path))}"
    with naming_file_errors(flag):
        if path.exists() and record != "-" and path.samefile(record):
            raise BadInput(f"{flag}: that would overwrite the record")
        path.write_text(picture, encoding="utf-8")

"""A Debian system in a folder."""

import shutil
from pathlib import Path

from deploy.checks.tools import run

SUITE = "trixie"


def bootstrap(root: Path, variant: str, *packages: str) -> None:
    """Goes by way of a tar file, so that nothing is ever mounted in a folder that we delete."""
    archive = root.with_suffix(".tar")
    run("mmdebstrap", f"--variant={variant}", f"--include={','.join(packages)}", SUITE, archive)
    root.mkdir()
    run("tar", "--numeric-owner", "--exclude=./dev/*", "-xf", archive, "-C", root)
    archive.unlink()
    for unread in ("doc", "locale", "man"):
        shutil.rmtree(root / "usr/share" / unread, ignore_errors=True)

"""What is slow to build, kept outside the tree until its sources change."""

import shutil
import tempfile
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path

from emptyseat.tools.stack.nats_binary import cache_folder

CACHE = cache_folder() / "cluster"


def cached(name: str, sources: Iterable[Path | str], build: Callable[[Path], object]) -> Path:
    """The folder that `build` has filled. One from other sources is deleted, as they are large."""
    digest = sha256()
    for source in sources:
        digest.update(source.read_bytes() if isinstance(source, Path) else source.encode())
    folder = CACHE / name / digest.hexdigest()[:12]
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.parent.mkdir(parents=True)
        print(f"Building {folder}", flush=True)
        unfinished = Path(tempfile.mkdtemp(dir=folder.parent))
        build(unfinished)
        unfinished.rename(folder)
    return folder

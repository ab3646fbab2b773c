"""The releases, installed from git history, and the build in this checkout."""

import fcntl
import os
import shutil
import subprocess
import sys
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from emptyseat.tools.stack import nats_binary

# One line a release, oldest first, with the NATS that it fetched.
RELEASES = {
    "7a363ba": nats_binary.Build("2.10.27", "trixie"),
    "226cc8c": nats_binary.Build("2.10.27", "trixie"),
}

ROOT = Path(__file__).parent.parent
CACHE = nats_binary.cache_folder()


class Failed(Exception):
    """A program failed. The message has what it printed."""


@dataclass(frozen=True)
class Build:
    name: str
    python: Path

    def command(self, *arguments: object) -> list[str]:
        """`emptyseat ...`, isolated so that it can't import the other build."""
        return [str(self.python), "-I", "-m", "emptyseat", *map(str, arguments)]

    def emptyseat(self, *arguments: object, env: dict[str, str] | None = None) -> str:
        return run(*self.command(*arguments), env=env)

    def nats_server(self) -> Path:
        if self.name not in RELEASES:
            return nats_binary.nats_server()
        line = tuple(map(int, RELEASES[self.name].version.split(".")[:2]))
        cached = CACHE / f"nats-server-{line[0]}.{line[1]}"
        if nats_binary.version_of(cached)[:2] == line:
            return cached
        return nats_binary.fetch_build(RELEASES[self.name], cached, lambda got: got[:2] == line)

    def program(self, name: str, *arguments: object, env: dict[str, str] | None = None) -> str:
        """Runs one of `programs/` with this build's package."""
        script = Path(__file__).parent / f"programs/{name}.py"
        return run(self.python, "-I", script, *arguments, env=env)


TODAY = Build("today", Path(sys.executable))


def installed(commit: str) -> Build:
    """Compiled once for each commit and Python, and shared by all of this user's checkouts."""
    folder = CACHE / "releases" / f"{commit}-{crc32(sys.version.encode()):08x}"
    python, finished = folder / "venv/bin/python", folder / "finished"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (finished.exists() and python.exists()):
            shutil.rmtree(folder, ignore_errors=True)
            source = check_out(commit, folder / "source")
            run(sys.executable, "-m", "venv", folder / "venv")
            pins = folder / "pins.txt"
            pins.write_text(_locked_versions(source / "uv.lock"))
            run(python, "-m", "pip", "install", "--constraint", pins, source)
            shutil.rmtree(source)
            finished.touch()
    return Build(commit, python)


def check_out(commit: str, folder: Path) -> Path:
    try:
        run("git", "-C", ROOT, "cat-file", "-e", f"{commit}^{{commit}}")
    except Failed:
        raise Failed(
            f"the released commit {commit} is not in this checkout's history. "
            "In a shallow clone, run `git fetch --unshallow`."
        ) from None
    folder.mkdir(parents=True)
    archive = folder / "source.tar"
    run("git", "-C", ROOT, "archive", "--output", archive, commit)
    run("tar", "-xf", archive, "-C", folder)
    return folder


def _locked_versions(lock: Path) -> str:
    """A package that is locked at several versions, by Python, is left to pip."""
    packages = tomllib.loads(lock.read_text())["package"]
    versions = Counter(each["name"] for each in packages)
    pinned = (p for p in packages if "registry" in p["source"] and versions[p["name"]] == 1)
    return "".join(f"{each['name']}=={each['version']}\n" for each in pinned)


def environment(settings: dict[str, str] | None = None) -> dict[str, str]:
    """Without the developer's own settings, which could name a real deployment."""
    ours = {k: v for k, v in os.environ.items() if not k.startswith("EMPTYSEAT_")}
    return ours | (settings or {})


def run(
    *command: object, env: dict[str, str] | None = None, stdin: str = "", cwd: Path | None = None
) -> str:
    words = list(map(str, command))
    done = subprocess.run(
        words, env=environment(env), input=stdin, cwd=cwd, capture_output=True, text=True
    )
    if done.returncode:
        printed = f"{done.stdout[-4000:]}{done.stderr[-4000:]}"
        raise Failed(f"`{' '.join(words)}` exited with {done.returncode}:\n{printed}")
    return done.stdout

"""Finds a nats-server, or fetches one into the user's cache. It never needs root."""

import hashlib
import io
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

from emptyseat.bus.servers import OLDEST_VERSION
from emptyseat.errors import BadInput, Unavailable

SETTING = "EMPTYSEAT_NATS_SERVER"
_DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
RELEASES = "https://github.com/nats-io/nats-server/releases/download"
_FETCH_SECONDS = 180


class Build(NamedTuple):
    version: str
    debian_suite: str
    """One that has it. Its package runs on Debian 12 too."""


SHIPPED = Build("2.15.1", "forky")
"""The version of the images in deploy/, and what is fetched if none so new is installed."""


def cache_folder() -> Path:
    # Unlike `Path.home`, this doesn't raise for a container's user who has no home.
    usual = os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(os.environ.get("XDG_CACHE_HOME") or usual) / "emptyseat"


def nats_server() -> Path:
    """The server that the user names, or else one that is new enough, fetched if need be."""
    wanted = ".".join(map(str, OLDEST_VERSION))
    if named := os.environ.get(SETTING):
        if version_of(Path(named)) < OLDEST_VERSION:
            raise BadInput(f"{SETTING}: {named} is not a nats-server of version {wanted} or later")
        return Path(named)
    # Named by version, so that it never replaces one that another release is using.
    cached = cache_folder() / f"nats-server-{wanted}"
    folders = os.pathsep.join([os.environ.get("PATH", ""), "/usr/local/sbin", "/usr/sbin"])
    for path in (shutil.which("nats-server", path=folders), cached):
        if path and version_of(Path(path)) >= OLDEST_VERSION:
            return Path(path)
    print(f"No nats-server {wanted} or later is installed. Fetching {cached}", file=sys.stderr)
    try:
        return fetch_build(SHIPPED, cached, lambda version: version >= OLDEST_VERSION)
    except Unavailable as error:
        raise Unavailable(
            f"can't fetch nats-server. Install {wanted} or later from https://nats.io/download, "
            f"and put it on PATH or name it in {SETTING}. {error}"
        ) from None


def version_of(path: Path) -> tuple[int, ...]:
    """A nats-server's version as three numbers, or an empty tuple for any other file."""
    try:
        found = re.search(r"nats-server: v(\d+)\.(\d+)\.(\d+)", _run(str(path), "--version"))
    except (OSError, subprocess.SubprocessError):
        return ()
    return tuple(map(int, found.groups())) if found else ()


def fetch_build(build: Build, cached: Path, will_do: Callable[[tuple[int, ...]], bool]) -> Path:
    """Fetches a build to `cached`, from the first source whose version will do."""
    cached.parent.mkdir(parents=True, exist_ok=True)
    failures = []
    for source, fetch in _sources(build):
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            try:
                fetched = fetch(Path(folder))
                if will_do(version_of(fetched)):
                    return fetched.replace(cached)
                failures.append(f"{source}: not the version wanted")
            except (OSError, LookupError, subprocess.SubprocessError, tarfile.TarError) as error:
                failures.append(f"{source}: {getattr(error, 'stderr', None) or error}".strip())
    raise Unavailable("\n".join(["Tried:", *failures]))


def _sources(build: Build) -> Iterator[tuple[str, Callable[[Path], Path]]]:
    if shutil.which("apt-get"):
        yield f"Debian {build.debian_suite}", partial(_from_newer_debian, build.debian_suite)
        yield "this system's packages", _from_apt
    yield "the makers' release", partial(_from_release, f"v{build.version}")


def _from_newer_debian(suite: str, folder: Path) -> Path:
    """Fetches another Debian suite's package, from the machine's own mirror."""
    uris = _run("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)").split()
    mirrors = [uri for uri in uris if uri.rstrip("/").endswith("/debian")]
    if not mirrors:
        raise LookupError("apt has no Debian mirror here")
    sources = folder / "sources.list"
    sources.write_text(f"deb [signed-by={_DEBIAN_KEYRING}] {mirrors[0]} {suite} main\n")
    return _from_apt(folder, f"Dir::Etc::SourceList={sources}", "Dir::Etc::SourceParts=-")


def _from_apt(folder: Path, *settings: str) -> Path:
    """Downloads and unpacks the package, with apt's state in `folder` and not in the system's."""
    (folder / "lists/partial").mkdir(parents=True)
    settings += (
        f"Dir::State::Lists={folder}/lists",
        f"Dir::Cache={folder}",
        "Acquire::Languages=none",
    )
    apt = ["apt-get", *(f"-o{setting}" for setting in settings)]
    _run(*apt, "update")
    _run(*apt, "download", "nats-server", cwd=folder)
    _run("dpkg", "-x", *map(str, folder.glob("*.deb")), str(folder / "package"))
    return folder / "package/usr/sbin/nats-server"


def _from_release(release: str, folder: Path) -> Path:
    machine = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
    name = f"nats-server-{release}-{platform.system().lower()}-{machine}"

    def download(file: str) -> bytes:
        with urlopen(f"{RELEASES}/{release}/{file}", timeout=_FETCH_SECONDS) as response:
            return bytes(response.read())

    archive = download(f"{name}.tar.gz")
    sums = [line.split() for line in download("SHA256SUMS").decode().splitlines()]
    if [hashlib.sha256(archive).hexdigest(), f"{name}.tar.gz"] not in sums:
        raise LookupError("the archive doesn't match its published sum")
    binary = folder / "nats-server"
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        member = files.extractfile(f"{name}/nats-server")
        binary.write_bytes(member.read() if member else b"")
    binary.chmod(0o755)
    return binary


def _run(*command: str, cwd: Path | None = None) -> str:
    return subprocess.run(
        command, cwd=cwd, check=True, capture_output=True, text=True, timeout=_FETCH_SECONDS
    ).stdout

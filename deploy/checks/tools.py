"""The programs that the checks drive, fetched once into the user's cache and without root."""

import asyncio
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import rattler

from emptyseat.tools.stack.nats_binary import cache_folder, nats_server

T = TypeVar("T")
DEPLOY = Path(__file__).parents[1]
ROOT = DEPLOY.parent
CACHE = cache_folder() / "deploy-tools"
PATIENCE_SECONDS = 240

_FROM_CONDA_FORGE = {
    "buf": "buf=1.66",
    "docker-compose": "docker-compose=5",
    "etcd": "etcd>=3.4",
    "kube-apiserver": "kubernetes-server=1.34",
    "kubectl": "kubernetes-client=1.34",
}


def tool(name: str) -> Path:
    if name in _FROM_CONDA_FORGE or name.startswith("kube"):  # The server's package has them all.
        return conda_prefix(*_FROM_CONDA_FORGE.values()) / "bin" / name
    if name == "nats-server":
        return nats_server()
    package = "tini" if name == "tini-static" else "prometheus"
    return Path(shutil.which(name) or debian_packages(package) / "usr/bin" / name)


def conda_prefix(*packages: str, cache: Path = CACHE) -> Path:
    prefix = cache / sha256(" ".join(packages).encode()).hexdigest()[:12]

    async def install() -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], packages, virtual_packages=machine)
        await rattler.install(records, prefix, show_progress=False)

    if not (prefix / "complete").exists():
        asyncio.run(install())
        (prefix / "complete").touch()
    return prefix


def debian_packages(name: str, *libraries: str, cache: Path = CACHE) -> Path:
    """Unpacks them together, and returns the folder that stands for `/`."""
    unpacked = cache / name
    if not unpacked.exists():
        assert shutil.which("apt-get"), f"this machine has no apt: put {name}'s programs on PATH"
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as temporary:
            folder = Path(temporary)
            (folder / "partial").mkdir()
            apt = ["apt-get", f"-oDir::State::Lists={folder}", f"-oDir::Cache={folder}"]
            run(*apt, "update")
            run(*apt, "download", name, *libraries, cwd=folder)
            for package in folder.glob("*.deb"):
                run("dpkg", "-x", package, folder / name)
            (folder / name).replace(unpacked)
    return unpacked


class Failed(AssertionError):
    """A program exited with a status other than 0. The message is its output."""


def run(*command: object, **options: Any) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if done.returncode:
        raise Failed(f"{command[0]} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return str(done.stdout)


def bare_environment(home: Path | str) -> dict[str, str]:
    """With no kubeconfig, Docker context, proxy or setting of the user's own."""
    return {"PATH": os.defpath, "HOME": str(home)}


def wait_for(condition: Callable[[], T], what: str, pause: float = 0.25) -> T:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        time.sleep(pause)
    return result

"""Stand-ins for the images of pause, NATS and PostgreSQL, made of Debian's packages."""

import json
import shutil
import tempfile
from hashlib import file_digest
from pathlib import Path

from deploy.checks.tools import run, tool
from deploy.cluster import debian
from deploy.cluster.cache import cached

_ENTRY_POINT = Path(__file__).with_name("postgres-entrypoint.sh")
_PATH = "PATH=/usr/lib/postgresql/17/bin:/usr/local/bin:/usr/bin"
# Each has as much of the real image's configuration as the manifests rely on.
_IMAGES: dict[str, dict[str, object]] = {
    "pause:stand-in": {"Entrypoint": ["sleep", "infinity"]},
    "nats:2.15.1-alpine": {},
    "postgres:17-alpine": {"StopSignal": "SIGINT"},
}
# PostgreSQL's JIT, Perl and locales would be most of what the guest has to import.
_UNUSED = ("libLLVM*", "libz3*", "llvmjit*", "bitcode", "*perl*", "i18n", "gconv")


def archive() -> Path:
    """All three, in the form that `docker save` writes. They share their one layer."""
    sources = [Path(__file__), Path(debian.__file__), _ENTRY_POINT]
    return cached("stand-ins", sources, _build) / "images.tar"


def _build(folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        root, saved = Path(scratch, "root"), Path(scratch, "saved")
        _fill(root)
        saved.mkdir()
        run("tar", "--numeric-owner", "-cf", saved / "layer.tar", "-C", root, ".")
        _describe(saved)
        run("tar", "-cf", folder / "images.tar", "-C", saved, ".")


def _fill(root: Path) -> None:
    debian.bootstrap(root, "extract", "base-files", "busybox", "postgresql-17")
    run("rm", "-rf", *(path for pattern in _UNUSED for path in root.rglob(pattern)))
    for name in ("sh", "sleep"):
        run("ln", "-sf", "busybox", root / "usr/bin" / name)
    programs = root / "usr/local/bin"
    programs.mkdir(parents=True, exist_ok=True)
    shutil.copy(tool("nats-server"), programs / "nats-server")
    shutil.copy(_ENTRY_POINT, programs / "docker-entrypoint.sh")
    (root / "etc/passwd").write_text("postgres:x:70:70::/var/lib/postgresql:/bin/sh\n")
    run("rm", "-rf", root / "var/run")  # If it is a link, it leads to this machine's.
    run("install", "-d", "-o70", "-g70", root / "var/run/postgresql")


def _describe(saved: Path) -> None:
    with (saved / "layer.tar").open("rb") as layer:
        digest = file_digest(layer, "sha256").hexdigest()
    rootfs = {"type": "layers", "diff_ids": [f"sha256:{digest}"]}
    manifest = []
    for number, (name, settings) in enumerate(_IMAGES.items()):
        config = {"Env": [_PATH], **settings}
        image = {"architecture": "amd64", "os": "linux", "rootfs": rootfs, "config": config}
        (saved / f"{number}.json").write_text(json.dumps(image))
        manifest.append({"Config": f"{number}.json", "RepoTags": [name], "Layers": ["layer.tar"]})
    (saved / "manifest.json").write_text(json.dumps(manifest))

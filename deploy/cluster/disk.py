"""The guest's kernel and disk: Debian, a node's programs and the imported images."""

import shutil
import tempfile
from functools import partial
from pathlib import Path
from subprocess import DEVNULL

from deploy.checks.tools import conda_prefix, run, tool
from deploy.cluster import debian, image, qemu, stand_ins
from deploy.cluster.cache import cached

_PACKAGES = (
    *("linux-image-cloud-amd64", "kmod", "mount", "iproute2", "tini"),
    *("containerd", "runc", "containernetworking-plugins", "iptables"),
)
_IMPORT_SECONDS = 1800


def system() -> Path:
    """Made in two steps, so that a change to our code repeats only the import of our image."""
    theirs, ours = stand_ins.archive(), image.archive()
    sources: list[Path | str] = [Path(__file__), qemu.GUEST / "init", str(theirs)]
    base = cached("base", sources, partial(_build_base, theirs))
    return cached("system", [str(base), str(ours)], partial(_add_image, base, ours))


def _build_base(images: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        debian.bootstrap(root := Path(scratch, "root"), "essential", *_PACKAGES)
        for program in tool("kubelet"), tool("kube-proxy"), conda_prefix("coredns") / "bin/coredns":
            shutil.copy(program, root / "usr/local/bin")
        shutil.copy(qemu.GUEST / "init", root)
        for name in ("vmlinuz", "initrd.img"):
            shutil.copy(root / name, folder)
        run("mke2fs", "-t", "ext4", "-d", root, folder / "disk", "32G")
    _import(images, folder)


def _add_image(base: Path, archive: Path, folder: Path) -> None:
    run("cp", "--sparse=always", *base.iterdir(), folder)
    _import(archive, folder)


def _import(archive: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        boot = qemu.command(folder, qemu.packed(Path(scratch), "import.sh"), keep_changes=True)
        console = run(*boot, *qemu.drive(archive), stdin=DEVNULL, timeout=_IMPORT_SECONDS)
    assert "The images are imported." in console, console

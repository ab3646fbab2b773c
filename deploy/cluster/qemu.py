"""The guest's machine, in plain software emulation."""

import tarfile
from collections.abc import Iterable
from pathlib import Path

GUEST = Path(__file__).with_name("guest")
# A panic ends qemu. Mitigations and random addresses only slow an emulator down.
_KERNEL_FLAGS = (
    "root=/dev/vda rw init=/init console=ttyS0 quiet panic=-1 net.ifnames=0"
    " mitigations=off norandmaps tsc=reliable"
)


def command(system: Path, job: Path, *, keep_changes: bool, variables: str = "") -> list[str]:
    """Boots the kernel and disk in `system`, with no network, and runs a `packed` job."""
    return [
        "qemu-system-x86_64",
        *("-accel", "tcg", "-cpu", "Nehalem", "-smp", "2", "-m", "6G"),
        *("-nodefaults", "-no-reboot", "-display", "none", "-serial", "stdio"),
        *("-kernel", f"{system}/vmlinuz", "-initrd", f"{system}/initrd.img"),
        *("-append", f"{_KERNEL_FLAGS} {variables}"),
        *drive(system / "disk", keep_changes=keep_changes),
        *drive(job),
        *("-device", "virtio-rng-pci"),
    ]


def drive(file: Path, *, keep_changes: bool = False) -> list[str]:
    snapshot = "off" if keep_changes else "on"
    return ["-drive", f"file={file},format=raw,if=virtio,cache=unsafe,snapshot={snapshot}"]


def packed(folder: Path, script: str, files: Iterable[Path] = ()) -> Path:
    """A job for the guest: one of the scripts in `guest/`, with that folder and any other files."""
    with tarfile.open(folder / "job.tar", "w") as job:
        job.add(GUEST / script, "job")
        for file in [*GUEST.iterdir(), *files]:
            job.add(file, file.name)
    return folder / "job.tar"

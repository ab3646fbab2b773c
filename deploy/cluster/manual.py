"""Runs the commands of docs/deploy.md as they are written, in a copy of `deploy/`."""

import os
import re
import shutil
import sys
from pathlib import Path

from deploy.checks.tools import DEPLOY, ROOT, bare_environment, run, tool
from deploy.cluster import image

_EDITS = {
    "overlays/dev/kustomization.yaml": {
        "components:": "components:\n  - ../../../cluster/emulated"
    },
    "load/kustomization.yaml": {"registry.example.com/": "", "newTag: .*}": "newTag: dev}"},
    "load/job.yaml": {
        '"500"': '"3"',
        '"300"': '"30"',
        r"\[load,": "[load, --json, --game=thulla, --stall-seconds=300,",
    },
}


class Manual:
    def __init__(self, folder: Path, kubeconfig: Path) -> None:
        self._folder, self._kubeconfig = folder, kubeconfig
        manifests = shutil.copytree(DEPLOY, folder / "deploy") / "kubernetes"
        for name, edits in _EDITS.items():
            text = (manifests / name).read_text()
            for pattern, replacement in edits.items():
                text, count = re.subn(pattern, replacement, text)
                assert count == 1, f"{name} should have one {pattern}"
            (manifests / name).write_text(text)

    def follow(self, heading: str) -> str:
        """Runs the first block of commands under a heading, and returns what it printed."""
        page = (ROOT / "docs/deploy.md").read_text()
        commands = page.split(f"# {heading}\n")[1].split("```sh\n")[1].split("```")[0]
        # There is no container engine outside the guest.
        commands = commands.replace(f"docker run --rm {image.NAME}", "emptyseat")
        path = [str(tool("kubectl").parent), str(Path(sys.executable).parent), os.defpath]
        env = {"PATH": os.pathsep.join(path), "KUBECONFIG": str(self._kubeconfig)}
        env = bare_environment(self._folder) | env
        return run("bash", "-euo", "pipefail", "-c", commands, cwd=self._folder, env=env)

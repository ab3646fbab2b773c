"""What the image would hold, built by the Dockerfile's own `uv` steps with no container engine."""

import os
import re
import shutil
from pathlib import Path

from deploy.checks.tools import DEPLOY, ROOT, conda_prefix, run, tool

DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
BUILD_STAGE, LAST_STAGE = DOCKERFILE.split("\nFROM ")[1:]
# Kept between runs, so that only the kernels that changed are compiled again.
_CONTEXT = ROOT / "build/image"


def build(folder):
    """Returns a folder of programs that any user may run, as the checkout may be private."""
    version = re.search(r"python:(3\.\d+)", DOCKERFILE)[1]
    python = shutil.copytree(conda_prefix(f"python={version}"), folder / "python", symlinks=True)
    uv = Path(shutil.which("uv") or ROOT / ".tools/uv/bin/uv")
    environment = os.environ | {
        "PATH": f"{uv.parent}{os.pathsep}{os.environ['PATH']}",
        "UV_PROJECT_ENVIRONMENT": str(folder / "venv"),
        "UV_LINK_MODE": "copy",
        "UV_COMPILE_BYTECODE": "1",
    }
    run(uv, "venv", "--python", python / "bin/python", folder / "venv")
    environment["UV_PYTHON"] = str(folder / "venv/bin/python")
    _clear_context()
    for verb, rest in re.findall(r"^(COPY|RUN) (.*)", BUILD_STAGE, re.MULTILINE):
        if verb == "COPY":
            _copy(*rest.split())
        elif rest.startswith("uv "):
            run("sh", "-c", rest, cwd=_CONTEXT, env=environment)
    shutil.copy(tool("nats-server"), folder / "venv/bin/nats-server")
    return folder / "venv/bin"


def _clear_context():
    _CONTEXT.mkdir(parents=True, exist_ok=True)
    for each in _CONTEXT.iterdir():
        if each.is_file():
            each.unlink()
        elif each.name != "build":
            shutil.rmtree(each)
    for module in _CONTEXT.glob("build/lib*/**/*.py"):
        module.unlink()


def _copy(*paths):
    *sources, target = paths
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    ignored = shutil.ignore_patterns(*(rule[3:] for rule in rules if rule.startswith("**/")))
    for source in sources:
        assert f"!{source}" in rules, f".dockerignore keeps {source} from the build"
        if (ROOT / source).is_dir():
            shutil.copytree(ROOT / source, _CONTEXT / target, ignore=ignored)
        else:
            shutil.copy2(ROOT / source, _CONTEXT / target)

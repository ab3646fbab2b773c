"""Our image, as `make check-image` builds it."""

from pathlib import Path

from deploy.checks.tools import DEPLOY, ROOT, run
from deploy.cluster.cache import cached

NAME = "emptyseat:dev"


def archive() -> Path:
    script = ROOT / ".ci/check-image"
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    context = [rule[1:] for rule in rules if rule.startswith("!")]
    names = run("git", "ls-files", "-co", "--exclude-standard", *context, cwd=ROOT).splitlines()
    sources = [script, DEPLOY / "Dockerfile", *filter(Path.exists, map(ROOT.joinpath, names))]
    return cached("image", sources, lambda to: run(script, to / "image.tar")) / "image.tar"

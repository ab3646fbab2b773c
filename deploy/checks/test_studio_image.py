"""A studio's plug-in and weights, installed by its Dockerfile's own steps, get their workers."""

import os
import re
import shutil
import site
import sys

from deploy.checks import manifests as m
from deploy.checks.tools import DEPLOY, ROOT, run
from deploy.generate import deployment_name


def stand_in_for_our_image(venv):
    """An environment with pip, which sees this one's packages and can't change them."""
    run(sys.executable, "-m", "venv", venv)
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "ours.pth").write_text(
        f"import site; site.addsitedir({site.getsitepackages()[0]!r})"
    )


def test_the_workers_follow_from_a_studios_image(tmp_path):
    stand_in_for_our_image(venv := tmp_path / "venv")
    studio = shutil.copytree(ROOT / "examples/hearts", tmp_path / "studio")
    for carried in studio.rglob("*.weights"):
        carried.unlink()
    (studio / "weights").mkdir()
    (studio / "weights/hearts.weights").touch()  # Levels follow from a file without reading it.
    dockerfile = (DEPLOY / "studio.Dockerfile").read_text().replace("/opt/emptyseat", str(venv))
    env = os.environ | {"PATH": f"{venv}/bin{os.pathsep}{os.defpath}"}
    for step in re.findall(r"^RUN (.*)", dockerfile, re.MULTILINE):
        run("sh", "-c", step, cwd=studio, env=env)
    env |= dict(re.findall(r"^ENV (\w+)=(.*)", dockerfile, re.MULTILINE))

    deploy = shutil.copytree(DEPLOY, tmp_path / "deploy")
    run(venv / "bin/python", deploy / "generate.py", cwd="/", env=env)
    objects = m.kustomize(deploy / "kubernetes/overlays/production")
    worker = m.container_of(m.find(objects, "Deployment", "worker-hearts-master"))
    assert worker["args"] == ["worker", "--game", "hearts", "--level", "master"]
    password = worker["env"][-1]["valueFrom"]["secretKeyRef"]["key"]
    assert password in run(venv / "bin/python", "-m", "emptyseat", "secrets", cwd="/", env=env)
    assert password in (deploy / "kubernetes/base/nats/accounts.conf").read_text()
    assert "  worker-hearts:\n" in (deploy / "compose.yaml").read_text()


def test_any_game_and_level_get_a_name_that_kubernetes_takes():
    names = [deployment_name("g" * 32, level) for level in ("l" * 31, "l" * 32)]
    names += [deployment_name("gin", "easy-"), deployment_name("gin", "easy")]
    assert all(re.fullmatch(r"[a-z0-9-]{0,48}[a-z0-9]", name) for name in names)
    assert len(set(names)) == len(names)

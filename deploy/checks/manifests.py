"""The Kubernetes objects, as `kubectl apply -k` would send them."""

import json
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

import yaml

from deploy.checks.tools import DEPLOY, bare_environment, run, tool

NAMESPACE = "emptyseat"
OPERATORS_DATABASE = "database.invalid"


def operators_secret():
    """The one that the manual has an operator make for production."""
    password = secrets()[0]["stringData"]["POSTGRES_PASSWORD"]
    url = f"postgresql://emptyseat:{password}@{OPERATORS_DATABASE}/emptyseat"
    return {
        "kind": "Secret",
        "metadata": {"name": "archive"},
        "stringData": {"EMPTYSEAT_DATABASE": url},
    }


def render(directory, *components):
    """Components are turned on as an operator would do it: by uncommenting their lines."""
    return json.loads(_render(directory, components))


@cache
def _render(directory, components):
    with tempfile.TemporaryDirectory() as home:
        copy = shutil.copytree(DEPLOY, Path(home) / "deploy") / "kubernetes" / directory
        text = (copy / "kustomization.yaml").read_text()
        for component in components:
            line = f"- ../../components/{component}"
            assert f"# {line}" in text
            text = text.replace(f"# {line}", line)
        (copy / "kustomization.yaml").write_text(text)
        return json.dumps(kustomize(copy))


def kustomize(folder):
    with tempfile.TemporaryDirectory() as home:
        rendered = run(tool("kubectl"), "kustomize", folder, env=bare_environment(home))
    return list(yaml.safe_load_all(rendered))


@cache
def secrets():
    """One output of the documented command."""
    return json.loads(run(sys.executable, "-m", "emptyseat", "secrets", "--kubernetes"))["items"]


def name_of(thing):
    return thing["metadata"]["name"]


def of_kind(objects, *kinds):
    return [each for each in objects if each["kind"] in kinds]


def find(objects, kind, name):
    return next((each for each in of_kind(objects, kind) if name_of(each) == name), None)


def workloads(objects):
    found = of_kind(objects, "Deployment", "StatefulSet", "Job")
    assert found, "a check of every workload would check nothing"
    return found


def pod_of(workload):
    return workload["spec"]["template"]["spec"]


def container_of(workload):
    (container,) = pod_of(workload)["containers"]
    return container


def labels_of(workload):
    return workload["spec"]["template"]["metadata"]["labels"]


def ports_of(workload):
    return {port["name"]: port["containerPort"] for port in container_of(workload).get("ports", [])}


def selects(selector, labels):
    assert selector.keys() <= {"matchLabels"}, "these checks read only matchLabels"
    return selector.get("matchLabels", {}).items() <= labels.items()


def selected(objects, selector):
    return [each for each in workloads(objects) if selects(selector, labels_of(each))]


def behind(objects, service):
    return selected(objects, {"matchLabels": service["spec"]["selector"]})

import json
import re
import shlex

import pytest

from deploy.checks import manifests as m
from deploy.checks.api_server import api_server
from deploy.checks.tools import ROOT, Failed

# Their definitions come with KEDA and the Prometheus Operator.
CUSTOM_KINDS = ("ScaledObject", "PodMonitor", "PrometheusRule")


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with api_server(tmp_path_factory.mktemp("api")) as api:
        api.kubectl("create", "-f-", objects=m.of_kind(m.render("overlays/dev"), "Namespace"))
        yield api


def documented(pattern):
    """The arguments of the manual's one kubectl command that fits."""
    [line] = re.findall(f"^kubectl ({pattern})$", (ROOT / "docs/deploy.md").read_text(), re.M)
    return shlex.split(line)


def set_status(api, name, **status):
    api.kubectl("patch", name, "--subresource=status", "-p", json.dumps({"status": status}))


@pytest.mark.parametrize(
    "choice",
    [
        ("overlays/dev",),
        ("overlays/production",),
        ("overlays/production", "prometheus-operator", "keda", "existing-nats"),
        ("load",),
    ],
    ids=" ".join,
)
def test_the_api_server_accepts_it_without_a_warning(api, choice):
    objects = [each for each in m.render(*choice) if each["kind"] not in CUSTOM_KINDS]
    assert api.try_applying(objects).count("serverside-applied") == len(objects)


def test_the_secrets_can_be_created_once_and_are_never_overwritten(api):
    assert api.kubectl("create", "-f-", objects=m.secrets()).count("created") == 2
    with pytest.raises(Failed, match="already exists"):
        api.kubectl("create", "-f-", objects=m.secrets())


def test_a_deployment_that_breaks_the_restricted_level_is_refused(api):
    dealer = m.find(m.render("overlays/dev"), "Deployment", "dealer")
    del m.container_of(dealer)["securityContext"]["capabilities"]
    with pytest.raises(Failed, match='violate PodSecurity "restricted'):
        api.try_applying([dealer])


def test_a_misspelt_field_is_refused(api):
    dealer = m.find(m.render("overlays/dev"), "Deployment", "dealer")
    m.pod_of(dealer)["enableServiceLink"] = False
    with pytest.raises(Failed, match="enableServiceLink"):
        api.try_applying([dealer])


def test_the_manual_waits_for_the_load_tests_container_before_it_reads_the_log(api):
    job, wait = m.find(m.render("load"), "Job", "load"), documented("wait .* job/load")
    api.kubectl("create", "-f-", objects=[job])
    set_status(api, "job/load", active=1, ready=0)
    with pytest.raises(Failed, match="timed out"):
        api.kubectl(*wait, "--timeout=1s")
    set_status(api, "job/load", ready=1)
    assert "condition met" in api.kubectl(*wait)
    api.kubectl("delete", "job/load")


def test_the_store_grows_by_the_manuals_command(api):
    nats = m.find(m.render("overlays/production"), "StatefulSet", "nats")
    [template] = nats["spec"]["volumeClaimTemplates"]
    growing = {"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass"}
    growing |= {"metadata": {"name": "growing"}, "provisioner": "x", "allowVolumeExpansion": True}
    api.kubectl("create", "-f-", objects=[growing])
    for node in range(nats["spec"]["replicas"]):
        name = f"{m.name_of(template)}-{m.name_of(nats)}-{node}"
        claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": name}}
        claim["spec"] = template["spec"] | {"storageClassName": "growing"}
        api.kubectl("create", "-f-", objects=[claim])
        set_status(api, f"pvc/{name}", phase="Bound")
    assert api.kubectl(*documented("patch .* pvc .*")).count(" patched\n") == node + 1

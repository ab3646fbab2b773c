import json
import re
from pathlib import Path
from urllib.request import Request

import pytest

from deploy.checks import image
from deploy.checks import manifests as m
from deploy.checks.processes import fetch
from deploy.checks.tools import PATIENCE_SECONDS, run, wait_for


def user_of(pod):
    status = Path(f"/proc/{pod.server.process.pid}/status").read_text()
    return int(re.search(r"^Uid:\s+(\d+)", status, re.MULTILINE)[1])


def check_that_a_result_is_listed(gateway):
    def call(path, body=None):
        key = {"Authorization": f"Bearer {gateway.env['EMPTYSEAT_API_KEY']}"}
        return json.loads(fetch(Request(gateway.url("http", f"/v1/{path}"), body, key)))

    table = call("tables", b'{"game": "euchre"}')["table"]["id"]
    call(f"tables/{table}/close", b"")
    [result] = wait_for(lambda: call("results")["results"], "the result")
    assert result["table"] == table


def test_the_last_stage_installs_nothing_and_runs_as_the_pods_user():
    dealer = m.find(m.render("overlays/dev"), "Deployment", "dealer")
    assert "\nRUN " not in image.LAST_STAGE
    assert f"\nUSER {m.pod_of(dealer)['securityContext']['runAsUser']}:" in image.LAST_STAGE
    assert re.search(r'^ENTRYPOINT \[.*"emptyseat"\]$', image.LAST_STAGE, re.MULTILINE)


def test_the_wheel_has_its_kernels_compiled(programs):
    arena = ["arena", "thulla", "easy", "easy", "expert", "--rounds=3", "--jobs=1", "--json"]
    assert json.loads(run(programs / "emptyseat", *arena, cwd="/"))["compiled"]


@pytest.mark.parametrize("overlay", ["dev", "production"])
def test_every_container_starts_without_root_answers_its_probes_and_exits_cleanly(
    new_cluster, overlay
):
    with new_cluster(overlay) as cluster:
        cluster.start()
        nodes = cluster.pods_of(m.find(cluster.objects, "StatefulSet", "nats"))
        store = json.loads(fetch(nodes[0].url("monitor", "/jsz")))
        assert store.get("meta_cluster", {"cluster_size": 1})["cluster_size"] == len(nodes)
        assert all(
            json.loads(fetch(n.url("monitor", "/jsz")))["config"]["sync_always"] for n in nodes
        )
        metrics = cluster.pods["coordinator-0"].url("ops", "/metrics")
        wait_for(lambda: "emptyseat_store_synced 1" in fetch(metrics), "the servers' word")
        check_that_a_result_is_listed(cluster.pods["gateway-0"])
        services = [pod for pod in cluster.pods.values() if pod not in nodes]
        for pod in (*services, *nodes):
            assert user_of(pod) != 0
            assert pod.terminate() == 0, pod.server.log.read_text()


def test_the_load_job_runs_to_its_end(new_cluster):
    with new_cluster("dev") as cluster:
        cluster.start()
        job = cluster.add(m.find(m.render("load"), "Job", "load"))
        job.env |= {"TABLES": "4", "SECONDS": "2"}
        job.start()
        assert job.server.process.wait(PATIENCE_SECONDS) == 0, job.server.log.read_text()


def test_a_coordinator_without_a_dealer_is_unready_but_alive(new_cluster):
    with new_cluster("dev") as cluster:
        pods = _, dealer, coordinator = [
            cluster.pods[name] for name in ("nats-0", "dealer-0", "coordinator-0")
        ]
        for pod in pods:
            pod.start()
        coordinator.wait_for_probes()
        dealer.terminate()
        wait_for(lambda: not coordinator.passes("readinessProbe"), "an unready coordinator")
        assert coordinator.passes("livenessProbe")


@pytest.mark.parametrize(
    ("name", "variable", "value"),
    [
        ("dealer-0", "EMPTYSEAT_DEALER_TOKEN", None),
        ("coordinator-0", "EMPTYSEAT_DEALER_TOKEN", None),
        ("coordinator-0", "EMPTYSEAT_STORE_BYTES", "three"),
        ("gateway-0", "EMPTYSEAT_API_KEY", None),
        ("gateway-0", "EMPTYSEAT_TOKEN_SECRET", "short"),
        ("worker-thulla-0", "EMPTYSEAT_NATS_PASSWORD", None),
        ("archiver-0", "EMPTYSEAT_DATABASE", None),
        ("nats-0", "NATS_PASSWORD_DEALER", None),
    ],
)
def test_a_missing_secret_or_bad_setting_stops_a_container_and_is_named(
    new_cluster, name, variable, value
):
    with new_cluster("dev") as cluster:
        pod = cluster.pods[name]
        del pod.env[variable]
        pod.env |= {variable: value} if value else {}
        pod.start()
        assert pod.server.process.wait(PATIENCE_SECONDS) != 0
        assert variable in pod.server.log.read_text()

"""What an operator or an accident does to the cluster while people play."""

import re
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from urllib.error import HTTPError
from urllib.request import Request

from deploy.checks.processes import fetch
from deploy.checks.tools import wait_for
from deploy.cluster.cluster import Cluster, Pod

_WORKER = "worker-thulla"
_SERVICES = ("archiver", "coordinator", "dealer", "gateway", _WORKER)
# Long enough for the cached answer to expire, and for look-ups to fail several times.
_DEALER_AWAY_SECONDS = 45
_READ_METRICS = (
    "import urllib.request as u;print(u.urlopen('http://127.0.0.1:9100/metrics').read().decode())"
)


def scale_a_worker(cluster: Cluster) -> None:
    """Up to two, which must both answer, and down again."""
    cluster.scale(_WORKER, 2)
    cluster.settle()
    for pod in cluster.pods(_WORKER):
        wait_for(partial(_has_answered, cluster, pod), f"a move from {pod.name}")
    cluster.scale(_WORKER, 1)
    wait_for(lambda: len(cluster.pods(_WORKER)) == 1, "a worker to go", pause=2)


def restart_every_service(cluster: Cluster) -> None:
    """All at once, as after a change of settings. Each old pod must drain and exit by itself."""
    old = [pod for service in _SERVICES for pod in cluster.pods(service)]
    with ExitStack() as held:
        for pod in old:
            held.enter_context(cluster.holding(pod))
        cluster.kubectl("rollout restart deployment")
        cluster.settle()
        assert {pod.name: cluster.exit_code(pod) for pod in old} == {pod.name: 0 for pod in old}


def stop_a_coordinator_as_it_starts(cluster: Cluster) -> None:
    """Its SIGTERM must end it. If that were lost, it would be killed after its grace period."""
    [old] = cluster.pods("coordinator")
    cluster.scale("coordinator", 2)
    new = cluster.wait_for_pod("coordinator", lambda pod: pod.name != old.name, "added")
    with cluster.holding(new):
        cluster.wait_for_pod(new.name, lambda pod: pod.running, "running")
        cluster.scale("coordinator", 1)
        assert cluster.exit_code(new) == 128 + signal.SIGTERM


def take_the_dealer_away(cluster: Cluster) -> None:
    """Its name doesn't resolve while it has no ready pod."""
    cluster.scale("dealer", 0)
    cluster.wait_for_pod("coordinator", lambda pod: not pod.ready, "unready")
    time.sleep(_DEALER_AWAY_SECONDS)
    cluster.scale("dealer", 1)
    cluster.wait_for_pod("dealer", lambda pod: pod.ready, "ready")
    back = time.monotonic()
    cluster.wait_for_pod("coordinator", lambda pod: pod.ready, "ready")
    print(f"The coordinator was ready {time.monotonic() - back:.0f} s after the dealer.")


def delete_nats(cluster: Cluster) -> None:
    """Meanwhile the gateway must stay in its Service, pass its health check and answer 503."""
    with _deleted(cluster, "nats-0"):
        for service in ("coordinator", "dealer", _WORKER):
            cluster.wait_for_pod(service, lambda pod: not pod.ready, "unready")
        assert _status(cluster, "/v1/tables") == 503
        assert _status(cluster, "/healthz") == 200
        assert all(pod.ready for pod in cluster.pods("gateway"))


def delete_postgresql(cluster: Cluster) -> None:
    with _deleted(cluster, "postgres-0"):
        cluster.wait_for_pod("archiver", lambda pod: not pod.ready, "unready")
        assert _status(cluster, "/v1/results") == 503


def destroy_a_table(cluster: Cluster, table: str) -> None:
    """Deletes it from the archive, which is a real loss once it has left NATS."""
    psql = [
        "psql",
        "--username=emptyseat",
        f"--command=DELETE FROM matches WHERE table_id = '{table}'",
    ]
    assert cluster.api.kubectl("exec", "postgres-0", "--", *psql) == "DELETE 1\n"


@contextmanager
def _deleted(cluster: Cluster, name: str) -> Iterator[None]:
    """A StatefulSet's pod stops cleanly, and is replaced only after the block."""
    [pod] = cluster.pods(name)
    with cluster.holding(pod):
        cluster.kubectl(f"delete pod {name} --wait=false")
        assert cluster.exit_code(pod) == 0
        yield
    cluster.wait_for_pod(name, lambda pod: pod.ready, "back")


def _has_answered(cluster: Cluster, worker: Pod) -> bool:
    metrics = cluster.api.kubectl("exec", worker.name, "--", "python", "-c", _READ_METRICS)
    return bool(re.search(r'worker_requests_total\{.*"answered".*\} [1-9]', metrics))


def _status(cluster: Cluster, route: str) -> int:
    key = {"Authorization": f"Bearer {cluster.api_key()}"}
    try:
        fetch(Request(cluster.gateway + route, headers=key))
    except HTTPError as error:
        return error.code
    return 200

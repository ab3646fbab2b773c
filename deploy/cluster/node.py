"""A cluster of one node: the control plane on loopback, and a kubelet in the guest."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from deploy.checks.api_server import ApiServer, api_server
from deploy.checks.processes import running
from deploy.checks.tools import tool
from deploy.cluster import disk, qemu
from deploy.cluster.cluster import Cluster
from emptyseat.tools.stack.process import LOOPBACK, Ports

_API_IN_GUEST = "10.0.2.100:6443"
_NODE_PORT = 30080  # As in emulated/gateway.yaml.
_CONTROLLERS = {
    # A guest that is short of CPU must not be taken for dead.
    "kube-controller-manager": ["--node-monitor-grace-period=1h"],
    "kube-scheduler": [],
}


@contextmanager
def one_node_cluster(folder: Path) -> Iterator[Cluster]:
    """Starts a fresh one. Its logs, the guest's console among them, are left in `folder`."""
    system = disk.system()
    with ExitStack() as servers:
        api = servers.enter_context(api_server(folder))
        kubeconfig = _kubeconfig(api, f"{LOOPBACK}:{api.port}", folder)
        for name, flags in _CONTROLLERS.items():
            alone = [f"--kubeconfig={kubeconfig}", "--secure-port=0", "--leader-elect=false"]
            servers.enter_context(running([tool(name), *alone, *flags], folder / f"{name}.log"))
        ports = Ports()
        kubelet, gateway = ports.take(), ports.take()
        boot = _guest(system, api, kubelet, gateway)
        guest = servers.enter_context(running(boot, folder / "guest.log"))
        guest.wait_for(lambda: " Ready " in api.kubectl("get", "nodes"), "the node")
        api.kubectl("create", "-f", str(Path(__file__).with_name("volumes.yaml")))
        yield Cluster(api, kubeconfig, f"http://{LOOPBACK}:{gateway}")


def _guest(system: Path, api: ApiServer, kubelet: int, gateway: int) -> list[str]:
    """The command for a guest that can reach the API server, and nothing else outside itself."""
    (folder := api.folder / "guest").mkdir()
    files = [_kubeconfig(api, _API_IN_GUEST, folder), api.folder / "authority.pem"]
    job = qemu.packed(folder, "node.sh", files)
    network = [
        "user,id=only,restrict=on,ipv6=off",
        f"hostfwd=tcp:{LOOPBACK}:{kubelet}-:{kubelet}",
        f"hostfwd=tcp:{LOOPBACK}:{gateway}-:{_NODE_PORT}",
        f"guestfwd=tcp:{_API_IN_GUEST}-cmd:socat - TCP:{LOOPBACK}:{api.port}",
    ]
    return [
        *qemu.command(system, job, keep_changes=False, variables=f"KUBELET_PORT={kubelet}"),
        *("-netdev", ",".join(network), "-device", "virtio-net-pci,netdev=only,romfile="),
    ]


def _kubeconfig(api: ApiServer, address: str, folder: Path) -> Path:
    """Writes one into `folder`, for use beside the authority's certificate."""
    server = {
        "server": f"https://{address}",
        "tls-server-name": LOOPBACK,
        "certificate-authority": "authority.pem",
    }
    config = {
        "clusters": [{"name": "checks", "cluster": server}],
        "users": [{"name": "checks", "user": {"token": api.token}}],
        "contexts": [{"name": "checks", "context": {"cluster": "checks", "user": "checks"}}],
        "current-context": "checks",
    }
    (folder / "kubeconfig").write_text(json.dumps(config))
    return folder / "kubeconfig"

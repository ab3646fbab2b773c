"""A real kube-apiserver and etcd on loopback, with no nodes and no controllers."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from secrets import token_hex

import trustme

from deploy.checks.manifests import NAMESPACE
from deploy.checks.processes import answers, running
from deploy.checks.tools import Failed, bare_environment, run, tool
from emptyseat.tools.stack.process import LOOPBACK, Ports


class ApiServer:
    def __init__(self, folder: Path, port: int) -> None:
        self.folder, self.port, self.token = folder, port, token_hex()

    def kubectl(self, *arguments: str, objects: Sequence[object] = ()) -> str:
        return run(
            tool("kubectl"),
            "--kubeconfig=/dev/null",
            f"--server=https://{LOOPBACK}:{self.port}",
            f"--certificate-authority={self.folder / 'authority.pem'}",
            f"--token={self.token}",
            f"--namespace={NAMESPACE}",
            "--warnings-as-errors",
            *arguments,
            input=json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}),
            env=bare_environment(self.folder),
        )

    def try_applying(self, objects: Sequence[object]) -> str:
        return self.kubectl("apply", "--server-side", "--dry-run=server", "-f-", objects=objects)

    def ready(self) -> bool:
        try:
            return bool(self.kubectl("get", "--raw=/readyz"))
        except Failed:
            return False


@contextmanager
def api_server(folder: Path) -> Iterator[ApiServer]:
    ports = Ports()
    api = ApiServer(folder, ports.take())
    clients, peers = (f"http://{LOOPBACK}:{ports.take()}" for _ in range(2))
    with ExitStack() as servers:
        etcd = servers.enter_context(running(_etcd(folder, clients, peers), folder / "etcd.log"))
        etcd.wait_for(lambda: answers(f"{clients}/health"), "etcd")
        server = servers.enter_context(running(_kube(api, clients), folder / "apiserver.log"))
        server.wait_for(api.ready, "the API server")
        yield api


def _etcd(folder: Path, clients: str, peers: str) -> list[object]:
    return [
        tool("etcd"),
        f"--data-dir={folder / 'etcd'}",
        f"--listen-client-urls={clients}",
        f"--advertise-client-urls={clients}",
        f"--listen-peer-urls={peers}",
        f"--initial-advertise-peer-urls={peers}",
        f"--initial-cluster=default={peers}",
    ]


def _kube(api: ApiServer, etcd: str) -> list[object]:
    identity, tokens = api.folder / "identity.pem", api.folder / "tokens.csv"
    authority = trustme.CA()
    authority.cert_pem.write_to_path(api.folder / "authority.pem")
    certificate = authority.issue_cert(LOOPBACK, common_name="api-server")
    certificate.private_key_and_cert_chain_pem.write_to_path(identity)
    tokens.write_text(f"{api.token},checks,checks,system:masters\n")
    return [
        tool("kube-apiserver"),
        f"--etcd-servers={etcd}",
        f"--bind-address={LOOPBACK}",
        f"--advertise-address={LOOPBACK}",
        "--endpoint-reconciler-type=none",  # It would refuse to advertise loopback.
        f"--secure-port={api.port}",
        f"--tls-cert-file={identity}",
        f"--tls-private-key-file={identity}",
        f"--kubelet-client-certificate={identity}",
        f"--kubelet-client-key={identity}",
        "--kubelet-preferred-address-types=Hostname",
        f"--token-auth-file={tokens}",
        "--authorization-mode=RBAC",
        "--service-account-issuer=checks",
        f"--service-account-key-file={identity}",
        f"--service-account-signing-key-file={identity}",
        "--service-cluster-ip-range=10.96.0.0/16",
    ]

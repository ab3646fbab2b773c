import signal

import pytest
import pytest_asyncio

from deploy.cluster import node
from deploy.cluster.manual import Manual
from deploy.cluster.play import Play
from emptyseat.client import Client


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the guest is stopped.
    folder = tmp_path_factory.mktemp("cluster")
    print(f"The cluster's logs are in {folder}")
    with node.one_node_cluster(folder) as cluster:
        yield cluster
        (folder / "pods.log").write_text(cluster.kubectl("describe pods"))


@pytest.fixture(scope="session")
def manual(cluster, tmp_path_factory):
    return Manual(tmp_path_factory.mktemp("checkout"), cluster.kubeconfig)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def client(cluster, manual):
    manual.follow("On one node")
    cluster.settle()
    async with Client(cluster.gateway, cluster.api_key(), patience=600) as client:
        yield client


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def play(client):
    async with (play := Play(client)).going():
        yield play

"""What the scenarios see of a running cluster, and do to it."""

import json
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deploy.checks.api_server import ApiServer
from deploy.checks.tools import wait_for


@dataclass(frozen=True)
class Pod:
    name: str
    ready: bool
    running: bool
    restarts: int
    exit_code: int | None

    @classmethod
    def of(cls, pod: dict[str, Any]) -> "Pod":
        [container] = pod["status"].get("containerStatuses", [{}])
        state = container.get("state", {})
        return cls(
            name=pod["metadata"]["name"],
            ready=container.get("ready", False),
            running="running" in state,
            restarts=container.get("restartCount", 0),
            exit_code=state.get("terminated", {}).get("exitCode"),
        )


@dataclass(frozen=True)
class Cluster:
    api: ApiServer
    kubeconfig: Path
    gateway: str

    def kubectl(self, line: str) -> str:
        return self.api.kubectl(*line.split())

    def api_key(self) -> str:
        secret = json.loads(self.kubectl("get secret emptyseat --output=json"))
        return b64decode(secret["data"]["EMPTYSEAT_API_KEY"]).decode()

    def pods(self, prefix: str = "") -> list[Pod]:
        every = map(Pod.of, json.loads(self.kubectl("get pods --output=json"))["items"])
        return [pod for pod in every if pod.name.startswith(prefix)]

    def wait_for_pod(self, prefix: str, condition: Callable[[Pod], bool], what: str) -> Pod:
        def matching() -> list[Pod]:
            return list(filter(condition, self.pods(prefix)))

        return wait_for(matching, f"{prefix} to be {what}", pause=2)[0]

    def scale(self, deployment: str, replicas: int) -> None:
        self.kubectl(f"scale deployment/{deployment} --replicas={replicas}")

    def settle(self) -> None:
        """Waits until every workload has its pods, all ready. None may have crashed meanwhile."""
        for workload in self.kubectl("get statefulsets,deployments --output=name").split():
            self.kubectl(f"rollout status {workload} --timeout=10m")
        crashed = [pod.name for pod in self.pods() if pod.restarts]
        assert not crashed, f"{crashed} crashed"

    @contextmanager
    def holding(self, pod: Pod) -> Iterator[None]:
        """Keeps a deleted pod's status, which also keeps a StatefulSet from replacing it."""
        patch = f"patch pod {pod.name} --type=merge --patch="
        self.kubectl(patch + '{"metadata":{"finalizers":["emptyseat.test/held"]}}')
        try:
            yield
        finally:
            self.kubectl(patch + '{"metadata":{"finalizers":null}}')

    def exit_code(self, pod: Pod) -> int | None:
        """Waits for a pod that is being held to stop."""
        return self.wait_for_pod(pod.name, lambda it: it.exit_code is not None, "over").exit_code

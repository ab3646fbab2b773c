"""A real Prometheus with the shipped configuration, pointed at the checks' own pods."""

import json
from contextlib import contextmanager
from urllib.parse import urlencode

import yaml

from deploy.checks.manifests import labels_of
from deploy.checks.processes import answers, fetch, running
from deploy.checks.tools import DEPLOY, tool
from emptyseat.tools.stack.process import LOOPBACK, Ports

CONFIG = DEPLOY / "prometheus/prometheus.yaml"
RULES = DEPLOY / "prometheus/rules.yaml"


def rules():
    groups = yaml.safe_load(RULES.read_text())["groups"]
    return [rule for group in groups for rule in group["rules"]]


class Prometheus:
    def __init__(self, url):
        self.url = url

    def get(self, path, **parameters):
        return json.loads(fetch(f"{self.url}/api/v1/{path}?{urlencode(parameters)}"))["data"]

    def query(self, expression):
        """Raises for one that doesn't parse."""
        return self.get("query", query=expression)["result"]

    def levels(self, expression):
        return {(row["metric"]["game"], row["metric"]["level"]) for row in self.query(expression)}


@contextmanager
def prometheus(pods, folder):
    config = yaml.safe_load(CONFIG.read_text())
    config["global"] = {"scrape_interval": "2s", "evaluation_interval": "2s"}
    config["rule_files"] = [str(CONFIG.parent / name) for name in config["rule_files"]]
    config["scrape_configs"] = [_without_dns(job, pods) for job in config["scrape_configs"]]
    (folder / CONFIG.name).write_text(yaml.safe_dump(config))
    address = f"{LOOPBACK}:{Ports().take()}"
    command = [
        tool("prometheus"),
        f"--config.file={folder / CONFIG.name}",
        f"--storage.tsdb.path={folder / 'metrics'}",
        f"--web.listen-address={address}",
    ]
    with running(command, folder / "prometheus.log", cwd=folder) as server:
        server.wait_for(lambda: answers(f"http://{address}/-/ready"), "Prometheus")
        yield Prometheus(f"http://{address}")


def _without_dns(job, pods):
    (discovery,) = job.pop("dns_sd_configs")
    targets = [
        f"{pod.address}:{discovery['port']}"
        for pod in pods
        if labels_of(pod.workload).get("app.kubernetes.io/component") in discovery["names"]
    ]
    return job | {"static_configs": [{"targets": targets}]}

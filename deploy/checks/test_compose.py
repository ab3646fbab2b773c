"""Compose can't be run without an engine, so it is held to the dev overlay, which is."""

import json
import re
import sys
from pathlib import Path

import pytest

from deploy.checks import manifests as m
from deploy.checks.environment import command, environment
from deploy.checks.tools import DEPLOY, Failed, bare_environment, run, tool

# The image sets it.
IMPLIED = {"EMPTYSEAT_HOST": "0.0.0.0"}
# Compose passes it on from `.env`, where an overlay would add it.
UNSET = {"EMPTYSEAT_OUTSIDE_BOT": ""}


def compose_services(folder, dot_env):
    for name in ("compose.yaml", "grafana", "kubernetes", "prometheus"):
        (folder / name).symlink_to(DEPLOY / name)
    (folder / ".env").write_text(dot_env)
    config = [tool("docker-compose"), "--project-directory", folder, "config", "--format=json"]
    return json.loads(run(*config, cwd=folder, env=bare_environment(folder)))["services"]


def test_compose_runs_what_the_dev_overlay_runs(tmp_path):
    pairs = (pair for secret in m.secrets() for pair in secret["stringData"].items())
    services = compose_services(tmp_path, "".join(f"{name}={value}\n" for name, value in pairs))
    objects = m.render("overlays/dev")
    assert services.keys() == {*map(m.name_of, m.workloads(objects)), "prometheus", "grafana"}
    for workload in m.workloads(objects):
        service, env = services[m.name_of(workload)], environment(objects, workload)
        assert service["image"] == m.container_of(workload)["image"]
        if workload["kind"] == "Deployment":
            assert ["emptyseat", *service["command"]] == command(workload, env)
            assert IMPLIED | UNSET | service["environment"] == UNSET | env
        else:
            assert service["command"] == command(workload, env)


def test_compose_gives_nats_its_users_passwords_and_the_monitors_no_secret(tmp_path):
    dot_env = run(sys.executable, "-m", "emptyseat", "secrets")
    secrets = dict(line.split("=") for line in dot_env.split())
    services = compose_services(tmp_path, dot_env)

    def given_to(service):
        return {name for name, value in secrets.items() if value in json.dumps(services[service])}

    accounts = (DEPLOY / "kubernetes/base/nats/accounts.conf").read_text()
    assert given_to("nats") == set(re.findall(r"password: \$(\w+)", accounts))
    assert given_to("prometheus") == given_to("grafana") == set()


def test_compose_mounts_files_that_exist_and_publishes_only_on_loopback(tmp_path):
    services = compose_services(tmp_path, run(sys.executable, "-m", "emptyseat", "secrets"))
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert {port["host_ip"] for port in ports} == {"127.0.0.1"}
    volumes = [each for service in services.values() for each in service.get("volumes", [])]
    assert {Path(each["source"]).exists() for each in volumes if each["type"] == "bind"} == {True}


def test_compose_names_a_missing_secret(tmp_path):
    with pytest.raises(Failed, match=r"required variable (NATS_PASSWORD|EMPTYSEAT|POSTGRES)_"):
        compose_services(tmp_path, "")

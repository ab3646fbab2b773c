"""Finds references to things that aren't there, which an API server lets through."""

import re

from deploy.checks import manifests as m
from deploy.checks.environment import command, data_of, environment

# A name inside the namespace, with a pod's name before it for a StatefulSet's.
ADDRESS = re.compile(r"(?<=[/@])(?:(?P<pod>[\w-]+)\.)?(?P<service>[\w-]+):(?P<port>\d+)\b")


def dangling(objects):
    faults = []
    for each in objects:
        try:
            if check := _CHECKS.get(each["kind"]):
                check(objects, each)
        except LookupError as missing:
            faults.append(f"{each['kind']} {m.name_of(each)} refers to {missing.args[0]}")
    return faults


def addresses(objects, workload):
    env = environment(objects, workload)
    return list(ADDRESS.finditer(" ".join([*env.values(), *command(workload, env)])))


def resolve(objects, address):
    """The Service that an address names, the workload behind it, and the container's port."""
    service = _need(m.find(objects, "Service", address["service"]), f"the address {address[0]}")
    workload = _need(m.behind(objects, service), f"a pod at {address[0]}")[0]
    targets = {str(port["port"]): port["targetPort"] for port in service["spec"]["ports"]}
    return service, workload, m.ports_of(workload)[targets[address["port"]]]


def _need(found, what):
    if not found:
        raise LookupError(what)
    return found


def _pods(objects, selector):
    return _need(m.selected(objects, selector), f"pods matching {selector}")


def _workload(objects, workload):
    container, volumes = m.container_of(workload), m.pod_of(workload).get("volumes", [])
    for address in addresses(objects, workload):
        resolve(objects, address)
    for probe in (value for field, value in container.items() if field.endswith("Probe")):
        if "httpGet" in probe:
            _port(workload, probe["httpGet"]["port"])
    for volume in volumes:
        if "configMap" in volume:
            data_of(objects, "configMap", volume["configMap"]["name"])
    claims = workload["spec"].get("volumeClaimTemplates", [])
    names = [*(volume["name"] for volume in volumes), *map(m.name_of, claims)]
    for mount in container.get("volumeMounts", []):
        _need(mount["name"] in names, f"the volume {mount['name']}")
    if name := workload["spec"].get("serviceName"):
        _need(m.find(objects, "Service", name), f"Service {name}")


def _port(workload, name):
    _need(name in m.ports_of(workload), f"the port {name} of {m.name_of(workload)}")


def _service(objects, service):
    for workload in _pods(objects, {"matchLabels": service["spec"]["selector"]}):
        for port in service["spec"]["ports"]:
            _port(workload, port["targetPort"])


def _autoscaler(objects, autoscaler):
    name = autoscaler["spec"]["scaleTargetRef"]["name"]
    _need(m.find(objects, "Deployment", name), f"Deployment {name}")


def _pod_monitor(objects, monitor):
    for workload in _pods(objects, monitor["spec"]["selector"]):
        _need(monitor["spec"]["jobLabel"] in m.labels_of(workload), "a job label")
        for endpoint in monitor["spec"]["podMetricsEndpoints"]:
            _port(workload, endpoint["port"])


def _network_policy(objects, policy):
    spec = policy["spec"]
    _pods(objects, spec["podSelector"])
    for rule in (*spec.get("ingress", []), *spec.get("egress", [])):
        for peer in rule.get("from", rule.get("to", [])):
            if "namespaceSelector" not in peer:
                _pods(objects, peer["podSelector"])


_CHECKS = {
    "Deployment": _workload,
    "StatefulSet": _workload,
    "Job": _workload,
    "Service": _service,
    "HorizontalPodAutoscaler": _autoscaler,
    "ScaledObject": _autoscaler,
    "PodDisruptionBudget": lambda objects, budget: _pods(objects, budget["spec"]["selector"]),
    "PodMonitor": _pod_monitor,
    "NetworkPolicy": _network_policy,
}

"""Who may connect to whom, by our reading of the network policies. Nothing here enforces them."""

from typing import NamedTuple

from deploy.checks.manifests import NAMESPACE, of_kind, selects


class Peer(NamedTuple):
    labels: dict
    namespace: str = NAMESPACE


def may_connect(objects, source, target, port):
    leaves = _allows(objects, "Egress", source, target, port)
    return leaves and _allows(objects, "Ingress", target, source, port)


def _allows(objects, direction, pod, other, port):
    policies = [
        spec
        for spec in (policy["spec"] for policy in of_kind(objects, "NetworkPolicy"))
        if direction in spec["policyTypes"] and selects(spec["podSelector"], pod.labels)
    ]
    if pod.namespace != NAMESPACE or not policies:
        return True
    rules = (rule for spec in policies for rule in spec.get(direction.lower(), []))
    return any(_admits(rule, other, port) for rule in rules)


def _admits(rule, other, port):
    peers, ports = rule.get("from", rule.get("to")), rule.get("ports")
    return (not ports or any(each["port"] == port for each in ports)) and (
        not peers or any(_is(peer, other) for peer in peers)
    )


def _is(peer, pod):
    name = "kubernetes.io/metadata.name"
    namespaces = peer.get("namespaceSelector", {"matchLabels": {name: NAMESPACE}})
    in_namespace = selects(namespaces, {name: pod.namespace})
    return in_namespace and selects(peer.get("podSelector", {}), pod.labels)

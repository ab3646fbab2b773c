"""A container's environment and command, worked out as the kubelet would."""

import re

from deploy.checks.manifests import container_of, find, name_of, operators_secret, secrets


def environment(objects, workload, pod_name=None):
    """Raises LookupError for a ConfigMap, Secret, key or variable that isn't there."""
    container, env = container_of(workload), {}
    for source in container.get("envFrom", []):
        ((field, reference),) = source.items()
        env |= data_of(objects, field, reference["name"])
    for variable in container.get("env", []):
        match variable:
            case {"value": value}:
                value = expand(value, env)
            case {"valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}:
                value = pod_name or name_of(workload)
            case {"valueFrom": {"secretKeyRef": {"optional": True}}}:
                value = ""
            case {"valueFrom": source}:
                ((field, reference),) = source.items()
                value = data_of(objects, field, reference["name"])[reference["key"]]
        env[variable["name"]] = value
    return env


def command(workload, env):
    container = container_of(workload)
    words = [*container.get("command", ["emptyseat"]), *container["args"]]
    return [expand(word, env) for word in words]


def expand(text, env):
    return re.sub(r"\$\((\w+)\)", lambda found: env[found[1]], text)


def data_of(objects, field, name):
    """What a field such as `configMapRef` or `secretKeyRef` points to."""
    kind = "Secret" if field.startswith("secret") else "ConfigMap"
    source = find([*objects, *secrets(), operators_secret()], kind, name)
    if source is None:
        raise LookupError(f"{kind} {name}")
    return source.get("data") or source["stringData"]

"""What programs can lean on, in one shape, so that two builds can be compared.

A surface maps each thing that is offered, such as a flag or a key, to what its user must supply.
"""

import math
import re

from prometheus_client.parser import text_string_to_metric_families

Surface = dict[str, list[str]]
_WIDEST_LISTED_RANGE = 100


def breaks(released: Surface, today: Surface) -> list[str]:
    """Additions pass, unless they are required."""
    found = []
    for thing, required in sorted(released.items()):
        if thing not in today:
            found.append(f"gone: {thing}")
        elif more := sorted(set(today[thing]) - set(required)):
            found.append(f"{thing} now requires {', '.join(more)}")
    return found


def of_json(path: str, value: object) -> Surface:
    surface: Surface = {path: []}
    if isinstance(value, dict):
        for key, item in value.items():
            surface |= of_json(f"{path}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            surface |= of_json(f"{path}[]", item)
    return surface


def of_schema(path: str, schema: dict, document: dict, *, sent_to_us: bool) -> Surface:
    """Keys, types and fixed values, by their place in the JSON and not by a schema's name."""
    schema = _resolved(schema, document)
    properties = schema.get("properties", {})
    if len(tags := _fixed_values(properties.get("type", {}))) == 1:
        path = f"{path}<{tags[0]}>"
    surface: Surface = {}
    if "type" in schema:
        surface[f"{path} as {schema['type']}"] = schema.get("required", []) if sent_to_us else []
    surface |= {f"{path} = {value}": [] for value in _fixed_values(schema)}
    if not sent_to_us:
        surface |= {f"{path}.{key}, always": [] for key in schema.get("required", [])}
    parts = [(f"{path}.{key}", part) for key, part in properties.items()]
    surface |= {place: [] for place, _ in parts}
    parts += [(path, part) for word in ("anyOf", "oneOf") for part in schema.get(word, [])]
    parts += [(f"{path}[{at}]", part) for at, part in enumerate(schema.get("prefixItems", []))]
    parts += [(f"{path}[]", schema.get(word)) for word in ("items", "additionalProperties")]
    for place, part in parts:
        if isinstance(part, dict):
            surface |= of_schema(place, part, document, sent_to_us=sent_to_us)
    return surface


def _resolved(schema: dict, document: dict) -> dict:
    if "$ref" not in schema:
        return schema
    for key in schema["$ref"].split("/")[1:]:
        document = document[key]
    return document


def _fixed_values(schema: dict) -> list:
    """A short range of whole numbers counts as its values, so an enum may widen into one."""
    least, most = schema.get("minimum", -math.inf), schema.get("maximum", math.inf)
    if schema.get("type") == "integer" and most - least <= _WIDEST_LISTED_RANGE:
        return list(range(least, most + 1))
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def of_openapi(document: dict) -> Surface:
    surface: Surface = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            parameters = operation.get("parameters", [])
            surface[route] = [each["name"] for each in parameters if each.get("required")]
            bodies = {"body": operation.get("requestBody", {}), **operation["responses"]}
            for name, body in bodies.items():
                for content in _resolved(body, document).get("content", {}).values():
                    surface |= of_schema(
                        f"{route} {name}", content["schema"], document, sent_to_us=name == "body"
                    )
    for path, socket in document["x-websockets"].items():
        for way, schema in socket.items():
            surface |= of_schema(f"{path} {way}", schema, document, sent_to_us=way == "receives")
    return surface


def of_metrics(service: str, page: str, *, with_values: bool = False) -> Surface:
    """Which `status` values have been seen is a matter of timing, and buckets may be moved."""
    surface: Surface = {}
    for family in text_string_to_metric_families(page):
        name = f"{service} {family.type} {family.name}"
        surface[name] = []
        for label, value in (pair for sample in family.samples for pair in sample.labels.items()):
            surface[f"{name}{{{label}}}"] = []
            if with_values and label not in ("status", "le"):
                surface[f"{name}{{{label}={value}}}"] = []
    return surface


def of_subscriptions(connections: list[dict]) -> Surface:
    """From nats-server's /connz. Inboxes are each client's own affair."""
    surface: Surface = {}
    for connection in connections:
        for each in connection.get("subscriptions_list_detail", []):
            if not each["subject"].startswith("_INBOX"):
                subject = re.sub(r"\b([0-9a-f]{8,}|\d+)\b", "*", each["subject"])
                queue = f" in the queue {each['qgroup']}" if "qgroup" in each else ""
                surface[f"{connection['authorized_user']} hears {subject}{queue}"] = []
    return surface


def of_grpc(service) -> Surface:
    """From a service's descriptor."""
    surface: Surface = {}
    for method in service.methods:
        surface |= _of_message(f"{method.full_name} request", method.input_type)
        surface |= _of_message(f"{method.full_name} response", method.output_type)
    return surface


def _of_message(path: str, message) -> Surface:
    surface: Surface = {f"{path} as {message.name}": []}
    for field in message.fields:
        place, many = f"{path}.{field.name}", "repeated " * field.is_repeated
        surface[f"{place} = {field.number}, of {many}type {field.type}"] = []
        if field.enum_type:
            surface |= {
                f"{place} {each.name} = {each.number}": [] for each in field.enum_type.values
            }
        if field.message_type:
            surface |= _of_message(place, field.message_type)
    return surface

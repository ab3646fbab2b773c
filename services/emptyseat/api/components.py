"""The OpenAPI document's named schemas, in the shape that a generator of clients needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec import inspect

from emptyseat.api.seat import NumberedEvent
from emptyseat.games import find_game, game_names
from emptyseat.games.game import AnyGame

Json = dict[str, Any]
_PLACE = "#/components/schemas/"


def sent_schemas(types: Sequence[Any]) -> tuple[Sequence[Json], Json]:
    """Each type's schema, and the components that they name. A key always sent is `required`."""
    schemas, components = _schemas(types)
    written_out = {
        struct.__name__
        for struct in _structs(inspect.multi_type_info(types), set())
        if not struct.__struct_config__.omit_defaults
    }
    for component in components.values():
        if component["title"] in written_out:
            component["required"] = [
                key
                for key, schema in component["properties"].items()
                if key in component["required"] or "default" in schema
            ]
    return schemas, components


def game_components() -> Json:
    """Every installed game's components, and `GameTypes`, which lists them by game."""
    components: Json = {}
    games = {name: _add_game(find_game(name), components) for name in game_names()}
    purpose = "Each installed game's types, by its name. No message has this shape."
    return components | {"GameTypes": {"description": purpose, **_object(games)}}


def _add_game(game: AnyGame, components: Json) -> Json:
    """Its components' names start with its own, so that no two games' can clash."""
    prefix = game.name.title().replace("-", "")

    def named(name: str) -> str:
        return prefix + name.removeprefix(prefix)

    def named_as_sent(name: str) -> str:
        return f"{prefix}Full{name.removeprefix(prefix)}" if name in given else named(name)

    # Options have two shapes: a studio gives any of the keys, and is sent them all.
    [options], given = _schemas([game.options_type])
    kinds_by_detail = defaultdict(list)
    for kind, detail in game.event_kinds.items():
        kinds_by_detail[detail].append(kind)
    (full_options, view, *details), sent = sent_schemas(
        [game.options_type, game.view_type, *kinds_by_detail]
    )
    seat = {"description": "Null for a spectator.", "type": ["integer", "null"]}
    sent[view["$ref"].removeprefix(_PLACE)]["properties"]["seat"] = seat
    events = [_event(*each) for each in zip(kinds_by_detail.values(), details, strict=True)]
    sent["Event"] = {"anyOf": events} if events else _schemas([NumberedEvent])[1]["NumberedEvent"]
    for some, rename in ((given, named), (sent, named_as_sent)):
        for name, schema in some.items():
            components[rename(name)] = _renamed(schema, rename) | {"title": rename(name)}
    types = {"full_options": full_options, "view": view, "event": {"$ref": f"{_PLACE}Event"}}
    return _object({"options": _renamed(options, named), **_renamed(types, named_as_sent)})


def _event(kinds: list[str], detail: Json) -> Json:
    """The events of these kinds, which share a type of detail or have none."""
    keys = {"kind": {"type": "string", "enum": kinds}, "text": {"type": "string"}}
    keys["number"] = {"type": "integer"}
    event = _object(keys if detail == {"type": "null"} else keys | {"detail": detail})
    event["properties"] |= {
        "seat": {"type": "integer"},
        "cards": {"type": "array", "items": {"type": "string"}},
    }
    return event


def _object(keys: Json) -> Json:
    return {"type": "object", "properties": dict(keys), "required": list(keys)}


def _schemas(types: Sequence[Any]) -> tuple[Sequence[Json], Json]:
    schemas, components = msgspec.json.schema_components(types, ref_template=_PLACE + "{name}")
    return schemas, _rewritten(components, _allow_any_keys)


def _allow_any_keys(schema: Json) -> Json:
    """JSON Schema allows them anyway, but generators take silence for an empty object."""
    free_form = schema.get("type") == "object" and "properties" not in schema
    return {"additionalProperties": True} | schema if free_form else schema


def _renamed(json: Json, rename: Callable[[str], str]) -> Json:
    def follow(schema: Json) -> Json:
        if "$ref" not in schema:
            return schema
        return schema | {"$ref": _PLACE + rename(schema["$ref"].removeprefix(_PLACE))}

    renamed: Json = _rewritten(json, follow)
    return renamed


def _rewritten(json: Any, change: Callable[[Json], Json]) -> Any:
    """A copy in which every object, at any depth, has been through `change`."""
    if isinstance(json, dict):
        return change({key: _rewritten(value, change) for key, value in json.items()})
    return [_rewritten(item, change) for item in json] if isinstance(json, list) else json


def _structs(nodes: Iterable[object], seen: set[int]) -> Iterable[type[msgspec.Struct]]:
    """Every struct within these types, as `msgspec.inspect` describes them."""
    for node in nodes:
        if isinstance(node, tuple):
            yield from _structs(node, seen)
        elif isinstance(node, inspect.Type | inspect.Field) and id(node) not in seen:
            seen.add(id(node))
            if isinstance(node, inspect.StructType):
                yield node.cls
            yield from _structs(msgspec.structs.astuple(node), seen)

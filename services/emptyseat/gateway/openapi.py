"""The OpenAPI document, generated from the routes and the message types."""

import re
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec

from emptyseat.api.components import Json, game_components, sent_schemas
from emptyseat.api.feed import Notes
from emptyseat.api.problems import Refusal
from emptyseat.api.seat import Action, Hello, Ping, ToPlayer
from emptyseat.api.tables import FormQuery, NewTable, QuickMatch, Seated
from emptyseat.api.webhooks import WebhookEvent
from emptyseat.games import game_names
from emptyseat.gateway.routes import ROUTES, STATUS_OF, Route

_SOCKETS: dict[str, Json] = {
    "/v1/play": {"receives": Hello | Ping | Action, "sends": ToPlayer},
    "/v1/feeds/{feed}": {"sends": Notes},
}


@cache
def openapi() -> Json:
    types = [
        Refusal,
        WebhookEvent,
        *(route.result_type for route in ROUTES),
        *(route.body.type for route in ROUTES if route.body),
        *(each for socket in _SOCKETS.values() for each in socket.values()),
    ]
    schemas, components = sent_schemas(types)
    components |= game_components()
    games = components["GameTypes"]["properties"].values()
    views = [game["properties"]["view"] for game in games]
    components["Update"]["properties"]["view"] = {"anyOf": [*views, {"type": "null"}]}
    for request in (NewTable, QuickMatch, FormQuery):
        components[request.__name__]["properties"]["game"] = _name_of("game")
    schema_of = dict(zip(types, schemas, strict=True))
    paths: dict[str, Json] = {route.path: {} for route in ROUTES}
    for route in ROUTES:
        paths[route.path][route.method.lower()] = _operation(route, schema_of)
    return {
        "openapi": "3.1.0",
        "info": {"title": "emptyseat gateway", "version": version("emptyseat")},
        "security": [{"apiKey": []}],
        "paths": paths,
        "webhooks": {"event": {"post": _webhook(schema_of[WebhookEvent])}},
        # OpenAPI has no words for WebSockets.
        "x-websockets": {
            path: {way: schema_of[each] for way, each in socket.items()}
            for path, socket in _SOCKETS.items()
        },
        "components": {
            "schemas": components,
            "securitySchemes": {"apiKey": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, schema_of: dict[Any, Json]) -> Json:
    def content(of: Any) -> Json:
        return {"content": {"application/json": {"schema": schema_of[of]}}}

    responses: Json = {"200": {"description": "Done.", **content(route.result_type)}}
    if route.result_type is Seated:
        responses["200"]["links"] = _table_links()
    for status in sorted(set(STATUS_OF.values())):
        codes = ", ".join(code for code, its in STATUS_OF.items() if its == status)
        responses[str(status)] = {"description": f"Refused: {codes}.", **content(Refusal)}
    operation: Json = {
        "operationId": route.action.__name__,
        "summary": route.action.__doc__,
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": _name_of(name)}
            for name in re.findall(r"{(\w+)}", route.path)
        ],
        "responses": responses,
    }
    if route.query_type:
        operation["parameters"] += _query_parameters(route.query_type)
    if route.body:
        operation["requestBody"] = {"required": not route.empty_body, **content(route.body.type)}
    return operation


def _webhook(schema: Json) -> Json:
    return {
        "operationId": "webhook",
        "summary": "Posted to you at least once, and signed as Standard Webhooks 1.0 says.",
        "security": [],
        "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}},
        "responses": {"2XX": {"description": "Taken. After any other answer it comes again."}},
    }


def _query_parameters(query_type: Any) -> list[Json]:
    """A query has no null: a parameter is given, or left out."""
    [fields] = msgspec.json.schema_components([query_type])[1].values()
    schemas = {name: each.get("anyOf", [each])[0] for name, each in fields["properties"].items()}
    return [
        {"name": name, "in": "query", "schema": _name_of(name) if name == "game" else schema}
        for name, schema in schemas.items()
    ]


def _name_of(kind: str) -> Json:
    """The schema of a name. A game's lists those installed here, which no type could."""
    return {"type": "string", "enum": game_names()} if kind == "game" else {"type": "string"}


def _table_links() -> Json:
    names = [route.action.__name__ for route in ROUTES if "{table}" in route.path]
    table = {"table": "$response.body#/table/id"}
    return {name: {"operationId": name, "parameters": table} for name in names}

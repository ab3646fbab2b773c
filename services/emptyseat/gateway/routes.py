"""The HTTP routes. This one table feeds both the router and the OpenAPI document."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

import msgspec

from emptyseat.gateway.studio import StudioApi

MAX_BODY_BYTES = 64 << 10
STATUS_OF = {
    "bad_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "too_large": 413,
    "too_many": 429,
    "set_aside": 500,
    "failed": 502,
    "unavailable": 503,
    "at_capacity": 503,
    "busy": 503,
    "expired": 409,
}


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    action: Callable[..., Awaitable[Any]]
    """The StudioApi method that answers. It takes the path's parts by name, `query` and `body`."""

    @cached_property
    def body(self) -> "msgspec.json.Decoder[Any] | None":
        body_type = get_type_hints(self.action).get("body")
        return body_type and msgspec.json.Decoder(body_type)

    @cached_property
    def query_type(self) -> Any:
        return get_type_hints(self.action).get("query")

    @cached_property
    def empty_body(self) -> bytes:
        """What no body at all is read as: an empty object, where every key is optional."""
        keys = msgspec.structs.fields(get_type_hints(self.action)["body"]) if self.body else ()
        return b"" if any(key.required for key in keys) else b"{}"

    @property
    def result_type(self) -> Any:
        return get_type_hints(self.action)["return"]


ROUTES = (
    Route("GET", "/v1/games", StudioApi.games),
    Route("POST", "/v1/tables", StudioApi.create_table),
    Route("POST", "/v1/join", StudioApi.join),
    Route("POST", "/v1/quick-match", StudioApi.quick_match),
    Route("GET", "/v1/tables/{table}", StudioApi.table),
    Route("GET", "/v1/tables/{table}/record", StudioApi.record),
    Route("POST", "/v1/tables/{table}/ticket", StudioApi.ticket),
    Route("POST", "/v1/tables/{table}/remove", StudioApi.remove_player),
    Route("POST", "/v1/tables/{table}/close", StudioApi.close_table),
    Route("GET", "/v1/tables", StudioApi.live_tables),
    Route("GET", "/v1/results", StudioApi.results),
    Route("POST", "/v1/players/tables", StudioApi.player_tables),
    Route("POST", "/v1/players/erase", StudioApi.erase_player),
    Route("POST", "/v1/tables/{table}/rematch", StudioApi.rematch),
    Route("POST", "/v1/tables/{table}/spectate", StudioApi.spectate),
    Route("POST", "/v1/form", StudioApi.form),
    Route("POST", "/v1/bots/{game}/{level}", StudioApi.bot_move),
)

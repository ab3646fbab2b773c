"""Serves the HTTP routes: checks the key, reads the body, and gives every error as JSON."""

import asyncio
import time
from collections.abc import Sequence

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler, Middleware

from emptyseat.api.problems import Problem, Refusal, Refused, decode, problem_of
from emptyseat.errors import BadInput, plain, quoted
from emptyseat.games.record import check_nesting
from emptyseat.gateway.limits import MAX_REQUESTS_IN_FLIGHT
from emptyseat.gateway.metrics import GatewayMetrics
from emptyseat.gateway.routes import STATUS_OF, Route
from emptyseat.gateway.studio import StudioApi
from emptyseat.gateway.tokens import check_key
from emptyseat.gateway.unproven import UnprovenConnections

_BODY_SECONDS = 10
_LONGEST_CAUSE = 300


def json_response(body: object, status: int = 200) -> web.Response:
    headers = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
    data = msgspec.json.encode(body)
    return web.Response(body=data, status=status, content_type="application/json", headers=headers)


def errors_as_json(metrics: GatewayMetrics, unproven: UnprovenConnections) -> Middleware:
    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        began = time.monotonic()
        response = await _answer(request, handler)
        resource = request.match_info.route.resource
        route = resource.canonical if resource else "none"
        metrics.requests.labels(route, response.status).inc()
        if not isinstance(response, web.WebSocketResponse):
            metrics.request_seconds.labels(route).observe(time.monotonic() - began)
            if request in unproven:
                # Closed later, it could take with it a request that a proxy had just sent.
                response.force_close()
        return response

    return middleware


async def _answer(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (Refused, BadInput) as error:
        problem = problem_of(error)
    except web.HTTPRequestEntityTooLarge:
        problem = Problem("too_large", "the body is over the limit of 64 KiB")
    except web.HTTPNotFound:
        problem = Problem("not_found", "no such route: see /openapi.json")
    except web.HTTPMethodNotAllowed as error:
        problem = Problem("bad_request", f"this route takes {error.headers['Allow']}")
        response = json_response(Refusal(problem), error.status)
        response.headers["Allow"] = error.headers["Allow"]
        return response
    except web.HTTPBadRequest:
        problem = Problem("bad_request", "this route takes a WebSocket")
    response = json_response(Refusal(problem), STATUS_OF.get(problem.code, 502))
    if problem.code == "unauthorized":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


class HttpRoutes:
    def __init__(
        self, studio: StudioApi, api_keys: Sequence[str], unproven: UnprovenConnections
    ) -> None:
        self._studio = studio
        self._api_keys = api_keys
        self._unproven = unproven
        self._in_flight = 0

    def check_key(self, request: web.Request) -> None:
        check_key(request.headers.get("Authorization", ""), self._api_keys)
        self._unproven.trust(request)

    def handler(self, route: Route) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            self.check_key(request)
            if self._in_flight >= MAX_REQUESTS_IN_FLIGHT:
                raise Refused("unavailable", f"over {MAX_REQUESTS_IN_FLIGHT} requests are waiting")
            self._in_flight += 1
            try:
                arguments: dict[str, object] = dict(request.match_info)
                if route.query_type:
                    arguments["query"] = _read_query(request, route.query_type)
                if route.body:
                    arguments["body"] = decode(route.body, await _read(request) or route.empty_body)
                return json_response(await route.action(self._studio, **arguments))
            finally:
                self._in_flight -= 1

        return handle


def _read_query(request: web.Request, query_type: type[object]) -> object:
    for name in request.query:
        if len(request.query.getall(name)) > 1:
            raise BadInput(f"the query has {quoted(name)} twice")
        if request.query[name].lower() == "null":  # msgspec would take it for no value.
            raise BadInput(f"query: {quoted(name)} is null; leave it out instead")
    try:
        return msgspec.convert(dict(request.query), query_type, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(f"query: {plain(str(error)[:_LONGEST_CAUSE])}") from None


async def _read(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            body = await request.read()
    except (web.RequestPayloadError, HttpProcessingError):
        raise BadInput("the body isn't as its Content-Encoding or Transfer-Encoding says") from None
    except (TimeoutError, ConnectionError):
        raise BadInput(f"no whole body came within {_BODY_SECONDS} s") from None
    # What can just be decoded may be too deep to encode again for the bus.
    check_nesting(body.decode(errors="replace"))
    return body

import asyncio
import gzip
import socket as sockets
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp
import pytest

from emptyseat.bus.requests import Claim
from emptyseat.client import Player, Refused
from emptyseat.gateway.limits import InviteLimiter, Limits
from emptyseat.gateway.routes import ROUTES
from emptyseat.gateway.tokens import Tokens
from tests.gateway.people import friends, refusal, token, wire
from tests.rig import API_KEY, TOKEN_SECRET, bot_table, eventually, readings
from tests.support import run

KEY = {"Authorization": f"Bearer {API_KEY}"}


async def http(rig, method, path, headers=KEY, **body):
    url = rig.gateway_urls[0] + path
    async with aiohttp.request(method, url, headers=headers, **body) as response:
        return response.status, (await response.json())["error"]


@pytest.fixture
async def host(rig):
    """A socket in the host's seat of a lobby."""
    seated = await (await rig.everything(games=())).create_table(friends())
    async with wire(rig.gateway_urls[0], token(seated)) as socket:
        await socket.next("update")
        yield socket


def test_there_is_no_default_key():
    result = run("gateway")
    assert (result.exit_code, "--api-key" in result.stderr) == (2, True)


async def test_every_route_refuses_a_missing_or_wrong_key(rig):
    await rig.gateway()
    wrong = ["Bearer", "Bearer ", f"Bearer {API_KEY}x", f"Basic {API_KEY}", API_KEY, "Bearer ключ"]
    paths = [(r.method, r.path.replace("{", "").replace("}", "")) for r in ROUTES]
    for method, path in [*paths, ("GET", "/v1/feeds/feed")]:
        for headers in [{}, *({"Authorization": each} for each in wrong)]:
            status, error = await http(rig, method, f"{path}?key={API_KEY}", headers)
            assert (status, error["code"]) == (401, "unauthorized")


async def test_a_missing_wrong_expired_or_altered_token_opens_no_seat(rig):
    client = await rig.everything(games=())
    seated = await client.create_table(friends())
    await client.join(seated.table.code, Player(id="bob"))
    table_id, claim = Tokens([TOKEN_SECRET], 60).read(token(seated), now=0)
    causes = {
        "": "wrong",
        API_KEY: "wrong",
        token(seated).replace(".0.", ".1."): "wrong",
        Tokens(["another secret"], 1e10).issue(table_id, claim, now=0): "wrong",
        Tokens([TOKEN_SECRET], 60).issue(table_id, claim, now=0): "expired",
        Tokens([TOKEN_SECRET], 1e10).issue(table_id, Claim(1, claim.stay), now=0): "has left",
    }
    for bad, cause in causes.items():
        async with wire(rig.gateway_urls[0], bad) as socket:
            assert await socket.last_words() == ("unauthorized", 1008)
        [only] = socket.heard
        assert cause in only
    async with wire(rig.gateway_urls[0]) as socket:
        await socket.send(token(seated))
        assert await socket.last_words() == ("unauthorized", 1008)
    assert token(seated) not in socket.heard[0]


def test_a_token_signed_with_the_last_secret_still_opens():
    old = Tokens(["old"], 60).issue("table", Claim(2, "stay"), now=0)
    assert Tokens(["new", "old"], 60).read(old, now=59) == ("table", Claim(2, "stay"))


async def test_guessing_invite_codes_hits_a_limit_that_spares_other_players(rig):
    client = await rig.everything(games=())
    code = (await client.create_table(friends())).table.code
    guesses = [refusal(client.join("*.>", Player(id="guesser"))) for _ in range(15)]
    codes = [refused.code for refused in await asyncio.gather(*guesses)]
    assert 10 <= codes.count("not_found") < 15 == codes.count("not_found") + codes.count("too_many")
    for _ in range(15):
        assert (await client.join(code, Player(id="friend"))).tickets[0].seat == 1


def guess_for(minutes, ids, limiter):
    """Each id guesses as fast as its own limit lets it. Yields the time, and the guesses so far."""
    looked_up = 0
    for now in range(0, 60 * minutes, 6):
        for number in range(ids):
            with suppress(Refused):
                limiter.spend(f"guesser {number}", now)
                looked_up += 1
        yield now, looked_up


def test_guessers_under_400_ids_lock_out_no_right_code():
    limiter = InviteLimiter(now=0)
    for now, looked_up in guess_for(10, 400, limiter):
        limiter.spend(f"friend {now}", now)  # A slip of the finger, and then the right code.
        limiter.spend(f"friend {now}", now)
        assert looked_up <= 1000 * (1 + now / 60) + 400 * (3 + now / 1200)


def test_a_right_code_costs_nothing_even_while_others_guess():
    limiter = InviteLimiter(now=0)
    *_, (now, _) = guess_for(1, 400, limiter)
    for _ in range(20):
        for bucket in limiter.spend("friend", now):
            bucket.refund()
    for _ in range(3):
        limiter.spend("friend", now)
    with pytest.raises(Refused, match="all players together"):
        limiter.spend("friend", now)


def test_guessing_under_any_number_of_ids_hits_a_limit():
    _, looked_up = next(guess_for(1, 40_000, InviteLimiter(now=0)))
    assert looked_up == 1000 + 30_000


@pytest.mark.parametrize("flood", ["messages", "pings"])
async def test_a_flood_closes_the_socket(host, flood):
    with suppress(ConnectionError):
        for _ in range(1000):
            await (host.socket.ping() if flood == "pings" else host.send("dance"))
    assert await host.last_words() == ("too_many", 1008)


async def test_a_frame_may_have_64_kib_and_no_more(host):
    await host.socket.send_str('{"type": "ready", "id": 1}'.ljust(64 << 10))
    assert await host.next("ok") == {"type": "ok", "id": 1}
    await host.socket.send_str('{"type": "ready", "id": 2}'.ljust((64 << 10) + 1))
    assert await host.next("ok") is None
    assert host.socket.close_code == 1009


async def test_a_malformed_message_is_refused_and_the_socket_stays_open(host):
    deep = '{"type": "ready", "x": ' + "[" * 30_000 + "]" * 30_000 + "}"
    for frame in (
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b'{"type": "move", "move": "\xff"}',
        deep.encode(),
    ):
        await host.socket.send_bytes(frame)
        assert (await host.next("refused", "ok"))["error"]["code"] == "bad_request"
    await host.send("move", id=7, turn="soon", move="AS")
    refused = await host.next("refused")
    assert (refused["id"], "turn" in refused["error"]["message"]) == (7, True)


async def test_a_whole_number_may_be_written_with_a_point(host):
    await host.send("ready", id=3.0)
    assert await host.next("ok") == {"type": "ok", "id": 3}
    await host.send("ready", id=3.5)
    assert "Expected `int" in (await host.next("refused"))["error"]["message"]


async def test_a_bad_body_is_refused_with_its_cause(rig):
    await rig.everything(games=())
    causes = {
        b"": "truncated",
        b'{"game": "chess"}': "unknown game 'chess'",
        b'{"game": "euchre", "seats": 3}': "3 seats",
        b'{"game": "euchre", "colour": 1}': "colour",
        b'{"game": "euchre", "options": {"pionts": 1}}': "pionts",
        b'{"game": "euchre", "settings": {"turn_seconds": 0}}': "turn_seconds",
        b'{"game": "euchre", "settings": {"hold_seconds": 3601}}': "3600",
        b'{"game": "euchre", "settings": {"stand_in": "wizard"}}': "wizard",
        b'{"game": "euchre", "host": {"id": "\\ud800 and more"}}': "malformed",
    }
    for body, cause in causes.items():
        status, error = await http(rig, "POST", "/v1/tables", data=body)
        assert (status, cause in error["message"]) == (400, True), error
    status, error = await http(rig, "POST", "/v1/tables", data=b" " * (65 << 10))
    assert (status, error["code"]) == (413, "too_large")


def post(headers, body=b"", key=API_KEY):
    head = (
        f"POST /v1/tables HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n{headers}\r\n\r\n"
    )
    return head.encode() + body


GZIP = "Content-Encoding: gzip\r\nContent-Length: 9"
BROKEN_REQUESTS = {
    "bad gzip": (post(GZIP, b"not gzip!"), b"Content-Encoding"),
    "bad gzip and no key": (post(GZIP, b"not gzip!", key="wrong"), b"API key"),
    "bad deflate": (post(GZIP.replace("gzip", "deflate"), b"\xff" * 9), b"Content-Encoding"),
    "bad brotli": (post(GZIP.replace("gzip", "br"), b"\xff" * 9), b"ncoding"),
    "bad chunk": (post("Transfer-Encoding: chunked", b"zz\r\n"), b"chunk"),
    "bad length": (post("Content-Length: soon"), b"Content-Length"),
    "long header": (post("X: " + "x" * 9000), b"8190"),
}


@pytest.mark.parametrize("fault", BROKEN_REQUESTS)
async def test_a_request_that_is_not_http_is_told_why_and_logs_no_error(rig, caplog, fault):
    await rig.gateway()
    request, cause = BROKEN_REQUESTS[fault]
    address = urlsplit(rig.gateway_urls[0])
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    writer.write(request)
    answer = await reader.read()
    writer.close()
    assert (answer.split()[1] in (b"400", b"401"), cause in answer) == (True, True), answer
    assert not caplog.records


async def test_a_gzipped_body_is_read_up_to_the_usual_size(rig):
    await rig.gateway()
    for body, status in [(b'{"colour": 1}', 400), (b" " * (10 << 20), 413)]:
        headers, data = KEY | {"Content-Encoding": "gzip"}, gzip.compress(body)
        refused = await http(rig, "POST", "/v1/tables", headers, data=data)
        assert (refused[0], status == 413 or "colour" in refused[1]["message"]) == (status, True)


async def test_deep_nesting_is_refused(rig):
    await rig.gateway()
    for depth in (15, 980, 20_000):
        body = b'{"game": "euchre", "options": {"points": %s}}' % (b"[" * depth + b"]" * depth)
        status, error = await http(rig, "POST", "/v1/tables", data=body)
        assert (status, "limit of 16" in error["message"]) == (400, True)


async def test_odd_names_and_ids_stay_plain_text(rig):
    client = await rig.everything(games=())
    names = ["a.b * >", "\x1b[2J\r\nPUB x", "علی‌رضا 李 🂡", "<script>\x00"]
    seated = await client.create_table(friends(host=names[0]))
    for name in names[1:]:
        await client.join(seated.table.code, Player(id=name, name=name))
        assert await client.form(name, "euchre") == 0
    async with client.seat(token(seated)) as seat:
        assert [(s.player_id, s.name) for s in seat.latest.table.seats] == [(n, n) for n in names]
    assert (await refusal(client.table("*.>"))).code == "not_found"


async def test_a_slow_reader_is_dropped_and_its_table_plays_on(rig, monkeypatch):
    monkeypatch.setattr("emptyseat.builtin.carrom.rules.CarromState.seconds_to_show", lambda _: 0)
    gateway = await rig.gateway(limits=Limits(unsent_bytes=1 << 10))
    client = await rig.everything(["carrom"])
    order = bot_table("easy", "easy", game="carrom", options={"boards": 100}, watch=True, pace_ms=2)
    seated = await client.create_table(order)
    async with wire(rig.gateway_urls[0], token(seated)) as socket:
        socket.socket._conn.transport.pause_reading()
        shrink_the_kernels_buffer(gateway)
        dropped = "emptyseat_gateway_turned_out_total"
        await eventually(lambda: readings(gateway).total(dropped, cause="slow_reader"))
        turn = (await client.table(seated.table.id)).turn

        async def moved_on():
            return (await client.table(seated.table.id)).turn > turn

        await eventually(moved_on)
        socket.socket._conn.transport.resume_reading()


def shrink_the_kernels_buffer(gateway):
    """It would otherwise take megabytes to fill."""
    [socket] = gateway._sockets._sockets
    socket.response.get_extra_info("socket").setsockopt(sockets.SOL_SOCKET, sockets.SO_SNDBUF, 1)

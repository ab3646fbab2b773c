"""A worker, asked over a real NATS."""

import asyncio
import json
import threading
import time
from types import SimpleNamespace

import msgspec
import pytest
import structlog.testing

from emptyseat.bots import Ask, Bot, Decision, bots_of
from emptyseat.bots.search import Budget, search
from emptyseat.games import find_game, game_names
from emptyseat.testing import positions
from emptyseat.worker.pacing import QUEUE_PER_THREAD
from tests.gateway.people import friends, my_turn, play_on, token
from tests.rig import eventually

REQUESTS = "emptyseat_worker_requests_total"


def view_of(game, turn=5):
    match = next(each for each in positions(find_game(game), 1) if len(each.moves) == turn)
    return match, json.loads(msgspec.json.encode(match.state.view(match.state.to_move)))


_, VIEW = view_of("thulla")


async def ask(bus, subject, request=None, **fields):
    request = request or json.dumps({"version": 1, "view": VIEW, **fields}).encode()
    return json.loads(await bus.request(subject, request, timeout=60))


class SlowBot:
    """Searches until it is let go, and notes what it was given."""

    def __init__(self):
        self.go = threading.Event()
        self.budgets = []
        self.bot = Bot("thulla", "slow", self.choose, budget_ms=10)

    def choose(self, view, ask):
        self.budgets.append(ask.budget_ms)
        assert self.go.wait(60)
        return Decision(view.legal[0], "first_card")


@pytest.fixture
async def slow(rig):
    slow = SlowBot()
    slow.worker = await rig.worker("thulla", bots=[slow.bot], threads=1)
    yield slow
    slow.go.set()


@pytest.mark.parametrize("game", game_names())
async def test_every_level_answers_with_a_legal_move_and_its_reason(rig, game):
    await rig.worker(game)
    bus = await rig.bus()
    for level in bots_of(game):
        match, view = view_of(game)
        answer = await ask(bus, f"bots.{game}.{level}", view=view | {"new": 1}, also_new=True)
        assert match.play(answer["move"]) == answer["move"]
        assert answer["reason"]


async def test_a_bad_request_gets_its_cause_and_never_reaches_the_bot(rig, slow):
    bus = await rig.bus()
    for request, fields, cause in [
        (b"\xff", {}, "JSON"),
        (b'{"version": 1, "view": ' + b"[" * 30_000 + b"]" * 30_000 + b"}", {}, "nested"),
        (b" " * 70_000, {}, "64 KiB"),
        (b'{"version": 2, "position": []}', {}, "version '2'; available: 1"),
        (None, {"view": {}}, "seat"),
        (None, {"view": VIEW | {"hand": "AS"}}, "view.hand"),
        (None, {"view": VIEW | {"waste": ["ZZ"]}}, "view.waste"),
        (None, {"view": VIEW | {"counts": [13] * 40}}, "view.counts"),
        (None, {"budget_ms": 1e9}, "budget_ms"),
        (None, {"character": "zara"}, "character 'zara'"),
    ]:
        error = (await ask(bus, "bots.thulla.slow", request, **fields))["error"]
        assert error["code"] == "bad_request"
        assert cause in error["message"]
    assert slow.budgets == []


async def test_an_expired_request_is_answered_without_thought(rig, slow):
    answer = await ask(await rig.bus(), "bots.thulla.slow", deadline=time.time() - 1)
    assert (answer["error"]["code"], slow.budgets) == ("expired", [])


async def test_the_time_left_counts_and_not_a_deadline_by_the_askers_clock(rig):
    await rig.worker("thulla")
    late = {"deadline": time.time() - 60, "time_left_ms": 60_000}
    assert "move" in await ask(await rig.bus(), "bots.thulla.hard", **late)


async def test_the_time_left_runs_out_while_a_request_waits_for_a_thread(rig, slow):
    bus = await rig.bus()
    first = asyncio.ensure_future(ask(bus, "bots.thulla.slow"))
    await eventually(lambda: slow.budgets)
    second = asyncio.ensure_future(ask(bus, "bots.thulla.slow", time_left_ms=1))
    await eventually(lambda: rig.readings().total("emptyseat_worker_waiting"))
    slow.go.set()
    assert "move" in await first
    assert (await second)["error"]["code"] == "expired"


async def test_a_worker_whose_clock_is_ahead_plays_a_tables_moves_and_its_hints(rig, monkeypatch):
    ahead = SimpleNamespace(**vars(time) | {"time": lambda: time.time() + 60})
    monkeypatch.setattr("emptyseat.worker.handler.time", ahead)
    client = await rig.everything()
    async with client.seat(token(await client.create_table(friends("thulla", bots=3)))) as seat:
        await play_on(seat, lambda update: my_turn(update) and update.table.turn > 8)
        assert (await seat.hint()).move in seat.latest.view["legal"]
    assert rig.readings().total(REQUESTS, outcome="expired") == 0


async def test_a_crowded_worker_thinks_less_before_it_says_busy(rig, slow):
    bus, room = await rig.bus(), 1 + QUEUE_PER_THREAD
    asked = [asyncio.ensure_future(ask(bus, "bots.thulla.slow"))]
    await eventually(lambda: slow.budgets)
    asked += [asyncio.ensure_future(ask(bus, "bots.thulla.slow")) for _ in range(room + 2)]
    await eventually(lambda: rig.readings().total(REQUESTS, outcome="busy") == 3)
    assert "move" in await ask(bus, "bots.thulla.hard"), "a search held up the event loop"
    slow.go.set()
    assert sum("move" in answer for answer in await asyncio.gather(*asked)) == room
    assert slow.budgets[0] == 10
    assert slow.budgets[1] < 1


async def test_a_draining_worker_answers_what_it_has_taken(rig, slow):
    asked = asyncio.ensure_future(ask(await rig.bus(), "bots.thulla.slow"))
    await eventually(lambda: slow.budgets)
    draining = asyncio.ensure_future(slow.worker.drain())
    slow.go.set()
    await draining
    assert "move" in await asked


async def test_a_crash_in_a_bot_is_reported_without_its_words(rig):
    def crash(view, ask):
        raise KeyError(view.hand)

    await rig.worker(bots=[Bot("thulla", "broken", crash)])
    with structlog.testing.capture_logs() as logs:
        answer = await ask(await rig.bus(), "bots.thulla.broken", table="t1", turn=5)
    assert answer["error"] == {"code": "failed", "message": "the bot crashed with KeyError"}
    assert [(log["event"], log["table"], log["turn"]) for log in logs] == [("bot_crashed", "t1", 5)]


async def test_a_bot_that_ignores_a_partial_legal_fails_but_a_loose_spelling_is_passed_on(rig):
    first, *others = VIEW["legal"]
    moves = {"deaf": first, "loose": others[0].lower()}
    bots = [
        Bot("thulla", name, lambda *_, m=move: Decision(m, "r")) for name, move in moves.items()
    ]
    await rig.worker(bots=bots)
    bus, part = await rig.bus(), VIEW | {"legal": others}
    assert (await ask(bus, "bots.thulla.deaf"))["move"] == first
    assert (await ask(bus, "bots.thulla.loose", view=part))["move"] == moves["loose"]
    assert (await ask(bus, "bots.thulla.deaf", view=part))["error"] == {
        "code": "failed",
        "message": "the bot chose a move that the view's `legal` leaves out",
    }


def strongest(game):
    return [bot for bot in bots_of(game).values() if bot.level != "rated"][-1]


SEARCHED_GAMES = [game for game in game_names() if strongest(game).budget_ms]


def open_view(game):
    """A view with a real choice, on which every search uses all of its time."""
    bot = strongest(game)
    views = (match.state.view(match.state.to_move) for match in positions(find_game(game), 1))
    view = next(each for each in views if len(bot.choose(each, Ask(budget_ms=1)).candidates) > 2)
    return f"bots.{game}.{bot.level}", json.loads(msgspec.json.encode(view))


@pytest.mark.parametrize("long_ones", [1, 40])
@pytest.mark.parametrize("game", SEARCHED_GAMES)
async def test_long_searches_give_way_to_a_request_that_waits(rig, game, long_ones):
    await rig.worker(game, threads=1)
    bus, (subject, view) = await rig.bus(), open_view(game)
    *long, usual = await asyncio.gather(
        *(ask(bus, subject, view=view, budget_ms=10_000) for _ in range(long_ones)),
        ask(bus, subject, view=view),
    )
    assert all("move" in answer for answer in [*long, usual])
    assert sum(answer["thought_ms"] for answer in long) < 5000
    assert rig.readings().total("emptyseat_worker_shortened_searches_total") >= long_ones


async def test_a_long_search_that_is_under_way_gives_way_too(rig):
    searching = threading.Event()

    def totals(moves, first, count):
        searching.set()
        time.sleep(count / 1000)
        return [0] * len(moves)

    def choose(view, ask):
        search(view.legal, totals, Budget(ask.budget_ms, samples=1))
        return Decision(view.legal[0], "first_card")

    await rig.worker(bots=[Bot("thulla", "long", choose, budget_ms=10)], threads=1)
    bus = await rig.bus()
    assert (await ask(bus, "bots.thulla.long", budget_ms=300))["thought_ms"] > 150, "nobody waited"
    searching.clear()
    long = asyncio.ensure_future(ask(bus, "bots.thulla.long", budget_ms=10_000))
    await eventually(searching.is_set)
    assert "move" in await ask(bus, "bots.thulla.long")
    assert (await long)["thought_ms"] < 5000

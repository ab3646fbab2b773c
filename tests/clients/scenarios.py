"""Runs clients/scenarios.json. A step is a device's name, a method of `Device`, and its argument.

Each scenario has a euchre table of its own, whose host is whoever calls `open`. In what is
expected, a pair of numbers is a range.
"""

import asyncio
import json
import secrets
import signal
import time
from contextlib import AsyncExitStack
from itertools import pairwise

from emptyseat.client import Player
from tests.clients.drivers import started
from tests.clients.relay import relay_to
from tests.gateway.people import friends, token
from tests.rig import API_KEY, eventually, finished_record
from tests.support import ROOT

SCENARIOS = json.loads((ROOT / "clients/scenarios.json").read_text())
USUAL = {"heartbeat": 30, "patience": 30}


def check(facts, wanted):
    for name, value in wanted.items():
        assert name in facts, "no update has come"
        found = facts[name]
        if isinstance(value, list) and len(value) == 2 and isinstance(value[0], int | float):
            assert value[0] <= found <= value[1], f"{name} is {found}"
        else:
            assert found == value, f"{name} is {found}"


class Device:
    def __init__(self, run):
        self._run, self._network = run, run.relay.new_network()
        self._told = []
        run.driver.listeners[self._network.url] = self._told.append

    # The app.

    async def open(self, options=None):
        options = {"token": token(self._run.seated), **USUAL, **(options or {})}
        await self._command("open", gateway=self._network.url, **options)

    async def join(self, options=None):
        code, player = self._run.seated.table.code, Player(id=secrets.token_hex(4))
        await self.open(
            {"token": token(await self._run.studio.join(code, player, **options or {}))}
        )

    async def watch(self):
        await self.open({"token": (await self._run.studio.spectate(self._run.table)).token})

    async def follow(self, options):
        feed = {"gateway": self._network.url, "key": API_KEY, "feed": self._run.feed}
        await self._command("follow", **feed, **USUAL | options)

    async def ask(self, request):
        """With `times` the text is repeated, and with `refused` it must get that code."""
        request = dict(request)
        if "times" in request:
            request["text"] *= request.pop("times")
        return await self._command("ask", refused=request.pop("refused", None), request=request)

    async def start(self, request):
        """Asks, and doesn't wait. It must succeed by the end."""
        self._run.unfinished.append(asyncio.create_task(self.ask(request)))
        await asyncio.sleep(0)

    async def play(self, options=None):
        """Plays on hints to the end."""
        to_lose, acted_on = (options or {}).get("answers_to_lose", 0), None
        while True:
            table = await eventually(lambda done=acted_on: self._table_unless(done))
            acted_on, seat = _moment(table), self._all("update")[-1]["seat"]
            if table["stage"] == "finished":
                return
            if table["stage"] in ("lobby", "between_hands"):
                request = {"type": "ready"}
            elif table["to_move"] == seat and not table["seats"][seat]["watching"]:
                move = await self.ask({"type": "hint"})
                request = {"type": "move", "turn": table["turn"], "move": move}
            else:
                continue
            await (self._lose_the_answer if to_lose > 0 else self.ask)(request)
            to_lose -= 1

    async def start_playing(self):
        self._run.unfinished.append(asyncio.create_task(self.play()))

    async def freeze(self, seconds):
        self._run.driver.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(seconds)
        self._run.driver.process.send_signal(signal.SIGCONT)

    async def pause(self, seconds):
        await asyncio.sleep(seconds)

    # The network. Only `network` outlasts a connection.

    async def network(self, changes):
        vars(self._network).update(changes)

    async def cut(self):
        self._network.links[-1].cut()

    async def deafen(self):
        self._network.links[-1].hears = False

    async def mute(self):
        self._network.links[-1].hears = self._network.links[-1].speaks = False

    async def show_a_lost_future(self, changes):
        """Sends an update that the store doesn't have, as after a restore."""
        link = self._network.links[-1]
        later = {"revision": link.latest_update["revision"] + 1_000_000, **changes}
        await link.device.send_json(link.latest_update | later)

    # The studio.

    async def close(self):
        await self._run.studio.close_table(self._run.table)

    async def rematch(self):
        await self._run.studio.rematch(self._run.table)

    # What must hold.

    async def expect(self, wanted):
        """Waits until it does."""
        while True:
            try:
                return check(self._facts(), wanted)
            except AssertionError as error:
                self._run.waiting_for = str(error)
                await asyncio.sleep(0.02)

    async def verify(self, wanted):
        await finished_record(self._run.studio, self._run.table)
        await self.expect({"stage": "finished"})
        check(await self._command("verify"), wanted)

    async def clock(self, wanted):
        now = await self._command("now")
        check({"ahead": time.time() - now}, wanted)

    def news(self):
        return [event["text"] for each in self._all("update") for event in each.get("news", ())]

    def _facts(self):
        connected, others = self._all("connected"), self._run.devices.items()
        recent = [link.opened_at for link in self._network.links[-4:]]
        facts = {
            "connections": len(self._network.links),
            "recent_gap": min((b - a for a, b in pairwise(recent)), default=0),
            "pings": self._network.pings,
            "connected": connected[-1:] != [False],
            "reconnected": connected[-2:] == [False, True],
            "said": self._all("said"),
            "notes": self._all("note"),
            "rematches": len(self._all("rematch")),
            "ended": next(iter(self._all("ended")), None),
            "same_news_as": [n for n, d in others if d is not self and d.news() == self.news()],
        }
        if not (updates := self._all("update")):
            return facts
        update, table = updates[-1], updates[-1]["table"]
        statuses = [
            (each["table"]["seats"][each["seat"] or 0] or {}).get("status") for each in updates
        ]
        return facts | {
            **{key: table.get(key) for key in ("stage", "to_move", "paused")},
            "seat": update["seat"],
            "status": statuses[-1],
            "times_brought_back": [*pairwise(statuses)].count(("away", "present")),
            "bots": [seat and seat["bot"] for seat in table["seats"]],
            "people": sum(bool(seat and not seat["bot"]) for seat in table["seats"]),
            "seconds_left": (update.get("local_deadline") or 0) - time.time(),
            "forced": update["record"] and (update["record"].get("forced") or []),
        }

    def _all(self, kind):
        return [told[kind] for told in self._told if kind in told]

    def _table_unless(self, moment):
        updates = self._all("update")
        return updates and _moment(updates[-1]["table"]) != moment and updates[-1]["table"]

    async def _command(self, do, refused=None, **keys):
        answer = await self._run.driver.send(self._network.url, do, **keys)
        assert answer.get("error") == refused, f"{do} got {answer}"
        return answer.get("result")

    async def _lose_the_answer(self, request):
        """Cuts the connection once the request has had its effect, and a bot has moved."""
        before = await self._run.studio.table(self._run.table)

        async def has_gone_on():
            return (await self._run.studio.table(self._run.table)).turn > before.turn

        await self.deafen()
        asking = asyncio.create_task(self.ask(request))
        await eventually(has_gone_on)
        await self.cut()
        await asking


def _moment(table):
    return table["stage"], table["turn"], table["to_move"]


class Run:
    """One scenario at one table."""

    def __init__(self, studio, relay, driver):
        self.studio, self.relay, self.driver = studio, relay, driver
        self.feed = secrets.token_hex(4)
        self.devices, self.unfinished = {}, []
        self.waiting_for = None

    async def failure(self, scenario, seconds_a_step):
        """The step at which the client fails the scenario, and why. None if it passes."""
        usual = {"options": {"points": 1}, "turn_seconds": 600, "ready_seconds": 600}
        order = friends(**usual | scenario.get("table", {}), hold_seconds=600, feed=self.feed)
        self.seated = await self.studio.create_table(order)
        self.table = self.seated.table.id
        try:
            for step in scenario["steps"]:
                name, verb, *argument = step
                self.waiting_for = "no answer"
                if name not in self.devices:
                    self.devices[name] = Device(self)
                async with asyncio.timeout(seconds_a_step):
                    await getattr(self.devices[name], verb)(*argument)
            step, self.waiting_for = "the end", "a request is unanswered"
            await asyncio.wait_for(asyncio.gather(*self.unfinished), seconds_a_step)
        except (AssertionError, TimeoutError) as error:
            return step, str(error) or self.waiting_for
        finally:
            for task in self.unfinished:
                task.cancel()
            await asyncio.gather(*self.unfinished, return_exceptions=True)


async def failures(rig, cases, seconds_a_step=30):
    """Runs each scenario on its driver's command, side by side. Gives the failures by name."""
    studio = await rig.everything(["euchre"])
    async with relay_to(rig.gateway_urls[0]) as relay, AsyncExitStack() as running:
        drivers, runs = {}, {}
        for scenario, command in cases:
            freezes = any(verb == "freeze" for _, verb, *_ in scenario["steps"])
            if (key := (tuple(command), freezes)) not in drivers:
                drivers[key] = await running.enter_async_context(started(command))
            run = Run(studio, relay, drivers[key])
            runs[scenario["name"]] = run.failure(scenario, seconds_a_step)
        found = zip(runs, await asyncio.gather(*runs.values()), strict=True)
    return {name: failure for name, failure in found if failure}
